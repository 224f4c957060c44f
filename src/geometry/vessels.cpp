#include "geometry/vessels.hpp"

#include <glm/geometric.hpp>
#include <map>

#include "geometry/edges.hpp"

namespace myriad::geometry {
namespace {

/// Sets of vertices, each named by one of them.
class VertexSets {
 public:
  explicit VertexSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t find(std::uint32_t vertex) {
    while (parents_[vertex] != vertex) vertex = parents_[vertex] = parents_[parents_[vertex]];
    return vertex;
  }
  void join(std::uint32_t a, std::uint32_t b) { parents_[find(a)] = find(b); }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace

// A cavity is wound inwards, so its volume is negative.
std::vector<bool> cavity_vertices(const Triangles& surface) {
  VertexSets parts(surface.vertices.size());
  for (const auto& [a, b, c] : surface.faces) {
    parts.join(a, b);
    parts.join(a, c);
  }
  std::vector<glm::dvec2> volumes(surface.vertices.size(), glm::dvec2(0));  // With and without their signs
  for (const auto& [a, b, c] : surface.faces) {
    const glm::dvec3& apex = surface.vertices[parts.find(a)];
    const double volume = glm::dot(surface.vertices[a] - apex,
                                   glm::cross(surface.vertices[b] - apex, surface.vertices[c] - apex));
    volumes[parts.find(a)] += glm::dvec2(volume, std::abs(volume));
  }
  const bool has_solid = std::ranges::any_of(volumes, [](const glm::dvec2& volume) { return volume.x > 0; });
  std::vector<bool> lines_a_cavity(surface.vertices.size());
  for (std::uint32_t vertex = 0; has_solid && vertex < lines_a_cavity.size(); ++vertex)
    lines_a_cavity[vertex] = volumes[parts.find(vertex)].x < -0.01 * volumes[parts.find(vertex)].y;
  return lines_a_cavity;
}

// The lid that would close a rim has the area of a fan over the rim's edges, taken backwards.
bool has_mouth(const Triangles& surface, double width) {
  std::vector<HalfEdge> open;
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) {
    if (halves.size() == 1) open.push_back(halves[0]);
  });
  VertexSets rims(surface.vertices.size());
  for (const HalfEdge& edge : open) rims.join(edge.from, edge.to);
  std::map<std::uint32_t, glm::dvec3> lids;
  for (const HalfEdge& edge : open) {
    const glm::dvec3& hub = surface.vertices[rims.find(edge.from)];
    lids.try_emplace(rims.find(edge.from), 0).first->second +=
        glm::cross(surface.vertices[edge.to] - hub, surface.vertices[edge.from] - hub) / 2.0;
  }
  return std::ranges::any_of(lids, [&](const auto& lid) {
    return lid.second.z >= std::max(width * width, glm::length(lid.second) / 2);
  });
}

}  // namespace myriad::geometry
