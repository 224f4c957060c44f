#include "fluid/surface_height.hpp"

namespace myriad::fluid {

double surface_height(std::span<const Wetness> column) {
  constexpr double surface = 0.5;
  // Water keeps up to a spacing, which is two samples, away from what it stands on.
  constexpr std::size_t max_clearance = 2;
  double height = 0;
  std::size_t dry_samples = 0;  // Since the last support or standing water
  bool only_solid_so_far = true;
  for (std::size_t sample = 0; sample < column.size(); ++sample) {
    const Wetness& wetness = column[sample];
    only_solid_so_far = only_solid_so_far && !wetness;
    const auto middle = static_cast<double>(sample) + 0.5;
    if (!wetness) {
      dry_samples = 0;
      if (only_solid_so_far) height = middle + 0.5;
    } else if (*wetness < surface) {
      ++dry_samples;
    } else if (dry_samples <= max_clearance) {
      dry_samples = 0;
      const Wetness above = sample + 1 < column.size() ? column[sample + 1] : Wetness();
      height = middle + (above && *above < surface ? (*wetness - surface) / (*wetness - *above) : 0.5);
    }
  }
  return height;
}

}  // namespace myriad::fluid
