#include <glm/common.hpp>
#include <unordered_map>

#include "geometry/edges.hpp"

namespace myriad::geometry {

Triangles section_of(const Triangles& surface, double depth) {
  if (surface.vertices.empty()) return {};
  const auto [front, back] =
      std::ranges::minmax(surface.vertices, {}, [](const glm::dvec3& at) { return at.y; });
  const double middle = (front.y + back.y) / 2;

  Triangles ribbon;
  std::unordered_map<std::uint64_t, std::uint32_t> cuts;
  // Gives the first of two vertices, one on each rim.
  const auto cut = [&](std::uint32_t before, std::uint32_t behind) {
    const glm::dvec3& a = surface.vertices[before];
    const glm::dvec3& b = surface.vertices[behind];
    const auto [found, is_new] = cuts.try_emplace(edge_key(before, a.y == middle ? before : behind),
                                                  static_cast<std::uint32_t>(ribbon.vertices.size()));
    if (is_new) {
      const glm::dvec3 at = a + (b - a) * ((middle - a.y) / (b.y - a.y));
      for (const double y : {-depth / 2, depth / 2}) ribbon.vertices.emplace_back(at.x, y, at.z);
    }
    return found->second;
  };
  for (const Triangle& face : surface.faces) {
    std::uint32_t rising = 0;
    std::uint32_t falling = 0;
    for (int side = 0; side < 3; ++side) {
      const std::uint32_t from = face[side];
      const std::uint32_t to = face[(side + 1) % 3];
      const bool from_behind = surface.vertices[from].y > middle;
      const bool to_behind = surface.vertices[to].y > middle;
      if (to_behind && !from_behind) rising = cut(from, to);
      if (from_behind && !to_behind) falling = cut(to, from);
    }
    if (rising == falling) continue;
    ribbon.faces.push_back({falling, rising, rising + 1});
    ribbon.faces.push_back({falling, rising + 1, falling + 1});
  }
  return ribbon;
}

}  // namespace myriad::geometry
