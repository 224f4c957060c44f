#pragma once

#include <cstdint>
#include <optional>

namespace myriad::system {

/// How far a world has come. The world owns it, and only the system that leads moves it.
struct Clock {
  double time = 0;  ///< s
  std::uint64_t steps = 0;
  /// Whole ticks since the start, if the leader counts time in them so that the GPU can choose its steps.
  std::optional<std::uint64_t> ticks{};
};

/// Stepping ends at exactly `time` (s), or once the clock has counted `last_step` steps.
struct Goal {
  double time = 0;
  std::uint64_t last_step = ~std::uint64_t{0};
};

}  // namespace myriad::system
