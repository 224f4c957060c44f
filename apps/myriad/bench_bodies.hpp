#pragma once

#include <span>

#include "myriad/scene.hpp"
#include "throughput.hpp"

namespace myriad::app {

/// Lets a tower of 100,000 boxes, or of a million, collapse into a pile.
std::vector<Figure> measure_bodies(const DeviceOptions& options, bool is_huge,
                                   std::span<const std::string> overrides);
/// Times the race with cubes in its water, and then as it is without them.
std::vector<Figure> measure_wet_bodies(const DeviceOptions& options, const Scene& crowded, unsigned repeats);
/// Spawns a crate beside the race's water and removes another in each frame.
std::vector<Figure> measure_live_bodies(const DeviceOptions& options, Scene race);

}  // namespace myriad::app
