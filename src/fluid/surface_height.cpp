#include "fluid/surface_height.hpp"

namespace myriad::fluid {

double surface_height(std::span<const Wetness> column) {
  constexpr double surface = 0.5;
  double height = 0;
  double uncounted_solid = 0;
  for (std::size_t sample = 0; sample < column.size(); ++sample) {
    const Wetness& wetness = column[sample];
    if (wetness) {
      height += *wetness + (*wetness >= surface ? uncounted_solid : 0);
      uncounted_solid = 0;
    } else if (height == static_cast<double>(sample)) {
      height += 1;
    } else {
      uncounted_solid += 1;
    }
  }
  return height;
}

}  // namespace myriad::fluid
