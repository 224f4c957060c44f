#pragma once

#include <span>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

inline constexpr std::size_t max_polygon_corners = 1U << 14U;

/// Splits a polygon, which may be concave or a little bent, into two triangles fewer than it has corners.
/// They hold places in `outline`, and are wound as it is. Corners in a line give no triangle without area.
MYRIAD_INTERNAL_API std::vector<Triangle> triangulate(std::span<const glm::dvec3> outline);

}  // namespace myriad::geometry
