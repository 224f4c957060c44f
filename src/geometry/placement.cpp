#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "geometry/triangles.hpp"

namespace myriad::geometry {
namespace {

glm::dvec4 in_first_pose(const Animation& animation, std::size_t vertex, const glm::dvec4& position) {
  const SkinWeights& skin = animation.skin[vertex];
  glm::dvec4 posed(0, 0, 0, 1);
  for (std::size_t slot = 0; slot < skin.joints.size(); ++slot) {
    if (skin.weights[slot] == 0) continue;
    const JointMatrix& joint = animation.poses[skin.joints[slot]];
    for (int row = 0; row < 3; ++row)
      for (int column = 0; column < 4; ++column)
        posed[row] += position[column] * joint[row][column] * skin.weights[slot];
  }
  return posed;
}

}  // namespace

glm::dmat3 rotation_of(const Vec3& degrees) {
  glm::dmat4 turn(1);
  for (int axis = 2; axis >= 0; --axis)
    turn = glm::rotate(turn, glm::radians(degrees.at(axis)), glm::dmat3(1)[axis]);
  return turn;
}

glm::dmat4 placement_of(const Mesh& mesh) {
  return glm::scale(
      glm::translate(glm::dmat4(1), to_glm(mesh.translate)) * glm::dmat4(rotation_of(mesh.rotate)),
      to_glm(mesh.scale));
}

std::vector<glm::dvec3> placed_vertices(const Mesh& mesh) {
  const MeshData& data = *mesh.data;
  const glm::dmat4 placement = placement_of(mesh);
  std::vector<glm::dvec3> placed(data.vertices.size());
  for (std::size_t index = 0; index < placed.size(); ++index) {
    const glm::dvec4 own(to_glm(data.vertices[index]), 1);
    placed[index] = placement * (data.animation ? in_first_pose(*data.animation, index, own) : own);
  }
  return placed;
}

Box box_around(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return *box;
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return {to_vec3(to_glm(sphere->center) - sphere->radius),
            to_vec3(to_glm(sphere->center) + sphere->radius)};
  glm::dvec3 low(std::numeric_limits<double>::max());
  glm::dvec3 high = -low;
  for (const glm::dvec3& placed : placed_vertices(std::get<Mesh>(shape))) {
    low = glm::min(low, placed);
    high = glm::max(high, placed);
  }
  return {to_vec3(low), to_vec3(high)};
}

}  // namespace myriad::geometry
