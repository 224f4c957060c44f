#pragma once
// Rays along x through triangles. A ray that meets an edge or a vertex exactly counts as slightly above it in
// y and z, so of the faces that share an edge exactly one is crossed.

#include <glm/common.hpp>
#include <optional>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

/// Where a triangle meets a plane of constant z. It covers low.y <= y < high.y.
struct Span {
  glm::dvec3 low{0};
  glm::dvec3 high{0};
  int entering = 0;  ///< 1 if a ray goes from the face's front to its back, else -1

  double x_at(double y) const { return low.x + (high.x - low.x) * ((y - low.y) / (high.y - low.y)); }
};

inline std::optional<Span> span_at(const std::array<glm::dvec3, 3>& corners, double z) {
  const auto meet = [z](const glm::dvec3& below, const glm::dvec3& above) {
    return below + (above - below) * ((z - below.z) / (above.z - below.z));
  };
  glm::dvec3 rising(0);
  glm::dvec3 falling(0);
  for (int side = 0; side < 3; ++side) {
    const glm::dvec3& from = corners[side];
    const glm::dvec3& to = corners[(side + 1) % 3];
    if (from.z <= z && z < to.z) rising = meet(from, to);
    if (to.z <= z && z < from.z) falling = meet(to, from);
  }
  if (rising.y == falling.y) return std::nullopt;
  return rising.y < falling.y ? Span{rising, falling, 1} : Span{falling, rising, -1};
}

inline std::array<glm::dvec3, 3> corners_of(const Triangles& surface, const Triangle& face) {
  return {surface.vertices[face[0]], surface.vertices[face[1]], surface.vertices[face[2]]};
}

}  // namespace myriad::geometry
