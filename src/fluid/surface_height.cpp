#include "fluid/surface_height.hpp"

namespace myriad::fluid {

double surface_height(std::span<const ColumnSample> column) {
  constexpr double surface = 0.5;
  constexpr double film = 2;
  double height = 0;
  double water = 0;
  double uncounted_solid = 0;
  for (std::size_t sample = 0; sample < column.size(); ++sample) {
    const auto& [wetness, drop, is_over_bed] = column[sample];
    const auto foot = static_cast<double>(sample);
    if (!wetness) {
      (height == foot ? height : uncounted_solid) += 1;
      continue;
    }
    if (drop && (height == foot || (water < film && (is_over_bed || *wetness >= surface)))) {
      height = foot + 1 - (1 - *wetness) * (*drop + 0.5);
    } else {
      height += *wetness + (*wetness >= surface ? uncounted_solid : 0);
    }
    water += *wetness;
    uncounted_solid = 0;
  }
  return height;
}

}  // namespace myriad::fluid
