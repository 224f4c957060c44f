#pragma once

#include <span>

#include "throughput.hpp"

namespace myriad::app {

/// Lets a tower of 100,000 boxes, or of a million, collapse into a pile.
std::vector<Figure> measure_bodies(const DeviceOptions& options, bool is_huge,
                                   std::span<const std::string> overrides);

}  // namespace myriad::app
