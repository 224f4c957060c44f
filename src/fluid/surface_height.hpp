#pragma once

#include <optional>
#include <span>

namespace myriad::fluid {

/// One of the points along a vertical, which stands for one unit of height.
struct ColumnSample {
  std::optional<double> wetness{};  ///< The share of its surroundings that is water; empty inside a solid
  std::optional<double> drop{};     ///< To a surface just under it
  bool is_over_bed = false;         ///< Whether that surface is the ground
};

/// The height that a column's water would reach if it all lay on its bed, as a wire gauge reads it: air
/// pockets count for nothing, and spray only for its volume. The bed is the ground, or else the surface that
/// the lowest water stands on. Another solid counts if it has water standing on it.
double surface_height(std::span<const ColumnSample> column);

}  // namespace myriad::fluid
