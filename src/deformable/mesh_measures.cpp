#include "deformable/mesh_measures.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numeric>

namespace myriad::deformable {

Fans::Fans(const geometry::Triangles& mesh)
    : firsts_(mesh.vertices.size() + 2), corners_(3 * mesh.faces.size()) {
  for (const Triangle& face : mesh.faces)
    for (const std::uint32_t vertex : face) ++firsts_[vertex + 2];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face)
    for (std::uint32_t place = 0; place < 3; ++place)
      corners_[firsts_[mesh.faces[face].at(place) + 1]++] = 4 * face + place;
}

glm::dmat3 edges_of(const geometry::Triangles& mesh, std::size_t face) {
  const auto& [a, b, c] = mesh.faces[face];
  const std::vector<glm::dvec3>& at = mesh.vertices;
  return {at[c] - at[b], at[a] - at[c], at[b] - at[a]};
}

glm::dvec3 normal_of(const geometry::Triangles& mesh, std::size_t face) {
  const glm::dmat3 edges = edges_of(mesh, face);
  return glm::cross(edges[1], edges[2]);
}

double area_of(const geometry::Triangles& mesh) {
  double area = 0;
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) area += glm::length(normal_of(mesh, face)) / 2;
  return area;
}

double width_of(const geometry::Triangles& mesh) {
  glm::dvec3 low = mesh.vertices.front();
  glm::dvec3 high = low;
  for (const glm::dvec3& vertex : mesh.vertices) {
    low = glm::min(low, vertex);
    high = glm::max(high, vertex);
  }
  return glm::distance(low, high);
}

std::vector<float> covering_radii(const geometry::Triangles& mesh) {
  std::vector<float> radii(mesh.vertices.size());
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    const glm::dmat3 edges = edges_of(mesh, face);
    const glm::dvec3 squares(glm::dot(edges[0], edges[0]), glm::dot(edges[1], edges[1]),
                             glm::dot(edges[2], edges[2]));
    const double longest = std::max({squares.x, squares.y, squares.z});
    const glm::dvec3 normal = glm::cross(edges[1], edges[2]);
    const bool is_acute = 2 * longest < squares.x + squares.y + squares.z;
    const double diameter =
        std::sqrt(is_acute ? squares.x * squares.y * squares.z / glm::dot(normal, normal) : longest);
    for (const std::uint32_t vertex : mesh.faces[face])
      radii[vertex] = std::max(radii[vertex], static_cast<float>(diameter / 2));
  }
  return radii;
}

float quantile(std::vector<float> values, double share) {
  const auto chosen =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), chosen, values.end());
  return *chosen;
}

glm::vec4 snapped(const glm::dvec4& values, double scale) {
  glm::vec4 result(values);
  for (int index = 0; index < 4; ++index)
    if (std::abs(values[index]) < 1e-8 * scale) result[index] = 0;
  return result;
}

}  // namespace myriad::deformable
