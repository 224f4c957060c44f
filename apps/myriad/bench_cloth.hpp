#pragma once

#include <span>

#include "throughput.hpp"

namespace myriad::app {

/// Drapes a sheet of a million vertices over a boulder, or starts to drape one of ten million.
std::vector<Figure> measure_cloth(const DeviceOptions& options, bool is_huge,
                                  std::span<const std::string> overrides);

}  // namespace myriad::app
