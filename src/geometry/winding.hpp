#pragma once
// Makes the faces of a surface agree on which side is out.

#include <limits>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

/// Faces that are joined by edges which no third face shares.
struct Part {
  std::vector<std::uint32_t> faces;
  bool closed = true;
  glm::dvec3 low{std::numeric_limits<double>::max()};
  glm::dvec3 high{std::numeric_limits<double>::lowest()};
};

/// A flat part keeps the winding that most of its faces have.
void wind_outwards(Triangles& surface);

/// For each of some closed parts: whether it lies within an odd number of the others.
std::vector<bool> find_cavities(const Triangles& surface, const std::vector<Part>& parts);

}  // namespace myriad::geometry
