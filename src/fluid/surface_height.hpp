#pragma once

#include <optional>
#include <span>

namespace myriad::fluid {

/// The share of a point's surroundings that is water; empty inside a solid.
using Wetness = std::optional<double>;

/// The top of the highest water that stands on the floor or on a solid, so that spray and the lip of a
/// breaking wave do not count. Without such water, the top of the solids that stand on the floor.
/// Sample k is at height k + 1/2, and so is the result measured.
double surface_height(std::span<const Wetness> column);

}  // namespace myriad::fluid
