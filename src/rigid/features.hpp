#pragma once
// The rows of the table `features`; see "rigid/convex.wgsl".

#include <optional>

#include "geometry/triangles.hpp"
#include "gpu/table.hpp"

namespace myriad::rigid {

struct Hull {
  std::vector<gpu::Row> rows;
  std::uint32_t vertices = 0;
  std::uint32_t faces = 0;
  double inner_radius = 0;  ///< m
};

/// Empty unless the surface is closed and convex, and has few enough corners. Its points count from `centre`.
std::optional<Hull> hull_of(const geometry::Triangles& surface, const glm::dvec3& centre);

/// A row for each face.
std::vector<gpu::Row> bends_of(const geometry::Triangles& surface);

}  // namespace myriad::rigid
