#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "geometry/animation.hpp"

namespace myriad::geometry {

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
    const glm::dvec3 own = to_glm(data.vertices[index]);
    placed[index] = placement * glm::dvec4(data.animation ? posed(*data.animation, 0, index, own) : own, 1);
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
