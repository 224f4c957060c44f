#pragma once

#include <optional>
#include <span>

namespace myriad::fluid {

/// The share of a point's surroundings that is water; empty inside a solid.
using Wetness = std::optional<double>;

/// The height that a column's water would reach if it all lay on its bed, as a wire gauge reads it: air
/// pockets count for nothing, and spray only for its volume. A solid counts if it stands on the floor or
/// has water standing on it. Each sample is one unit of height.
double surface_height(std::span<const Wetness> column);

}  // namespace myriad::fluid
