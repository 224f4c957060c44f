#pragma once

#include <optional>

#include "geometry/triangles.hpp"

namespace myriad::geometry {

/// Three axes at right angles, of which the last is `direction`.
glm::dmat3 axes_round(const glm::dvec3& direction);

/// The rod that a mesh stands for, as it is placed. One that is scaled unevenly is none.
std::optional<std::pair<Rod, RodEnds>> placed_rod(const Shape& shape);

}  // namespace myriad::geometry
