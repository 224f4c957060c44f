#include <glm/gtc/matrix_transform.hpp>
#include <limits>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

glm::dmat3 rotation_of(const Vec3& degrees) {
  glm::dmat4 turn(1);
  for (int axis = 2; axis >= 0; --axis)
    turn = glm::rotate(turn, glm::radians(degrees.at(axis)), glm::dmat3(1)[axis]);
  return turn;
}

glm::dmat4 placement_of(const Mesh& mesh) {
  return glm::scale(glm::translate(glm::dmat4(1), to_glm(mesh.translate)) * glm::dmat4(rotation_of(mesh.rotate)),
                    to_glm(mesh.scale));
}

Box box_around(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) return *box;
  if (const auto* sphere = std::get_if<Sphere>(&shape))
    return {to_vec3(to_glm(sphere->center) - sphere->radius), to_vec3(to_glm(sphere->center) + sphere->radius)};
  const Mesh& mesh = std::get<Mesh>(shape);
  const glm::dmat4 placement = placement_of(mesh);
  glm::dvec3 low(std::numeric_limits<double>::max());
  glm::dvec3 high = -low;
  for (const Vec3& vertex : mesh.data->vertices) {
    const glm::dvec3 placed = placement * glm::dvec4(to_glm(vertex), 1);
    low = glm::min(low, placed);
    high = glm::max(high, placed);
  }
  return {to_vec3(low), to_vec3(high)};
}

}  // namespace myriad::geometry
