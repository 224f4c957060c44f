// Rivara 1984, longest-edge bisection. Whether an edge is split depends on it alone, so its faces agree.

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <unordered_map>

#include "geometry/edges.hpp"
#include "myriad/error.hpp"

namespace myriad::geometry {
namespace {

constexpr std::size_t max_faces = 4 * max_mesh_triangles;

[[noreturn]] void refuse(double longest_edge) {
  throw InputError(fmt::format("a surface with edges of at most {:g} m would have more than {} triangles",
                               longest_edge, max_faces));
}

double area_of(const Triangles& surface) {
  double area = 0;
  for (const auto& [a, b, c] : surface.faces)
    area += glm::length(
        glm::cross(surface.vertices[b] - surface.vertices[a], surface.vertices[c] - surface.vertices[a]));
  return area / 2;
}

}  // namespace

Triangles subdivided(Triangles surface, double longest_edge, Lineage* lineage) {
  const double largest_face = 0.44 * longest_edge * longest_edge;  // Equilateral: sqrt(3) / 4
  if (area_of(surface) > largest_face * max_faces) refuse(longest_edge);
  const double limit = longest_edge * (1 + 1e-9);

  std::vector<glm::dvec3>& vertices = surface.vertices;
  std::unordered_map<std::uint64_t, std::uint32_t> midpoints;
  std::vector<Triangle> pending(surface.faces.rbegin(), surface.faces.rend());
  const std::size_t old_faces = pending.size();
  std::size_t untouched = old_faces;
  surface.faces.clear();
  while (!pending.empty()) {
    untouched = std::min(untouched, pending.size() - 1);
    Triangle face = pending.back();
    pending.pop_back();
    std::array<double, 3> lengths{};
    for (int side = 0; side < 3; ++side)
      lengths[side] = glm::distance(vertices[face[side]], vertices[face[(side + 1) % 3]]);
    const auto longest = std::ranges::max_element(lengths) - lengths.begin();
    if (lengths[longest] <= limit) {
      if (surface.faces.size() == max_faces) refuse(longest_edge);
      surface.faces.push_back(face);
      if (lineage != nullptr) lineage->faces.push_back(static_cast<std::uint32_t>(old_faces - 1 - untouched));
      continue;
    }
    std::ranges::rotate(face, face.begin() + longest);
    const auto [a, b, c] = face;
    const auto [found, is_new] =
        midpoints.try_emplace(edge_key(a, b), static_cast<std::uint32_t>(vertices.size()));
    if (is_new) vertices.push_back((vertices[a] + vertices[b]) / 2.0);
    if (is_new && lineage != nullptr) lineage->edges.push_back({a, b});
    pending.push_back({found->second, b, c});
    pending.push_back({a, found->second, c});
  }
  return surface;
}

}  // namespace myriad::geometry
