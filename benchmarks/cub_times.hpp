#pragma once

#include <cstdint>

/// The median wall seconds of a call, timed as myriad::app::time_calls does.
struct CubTimes {
  double sum;
  double scan;
  double sort;
};

/// Sums `numbers` and scans `keys`, then sorts the keys with a value each. Leaves the keys sorted.
/// Throws a std::runtime_error if CUDA fails.
CubTimes time_cub(const float* numbers, std::uint32_t* keys, int count, unsigned trials, unsigned calls);
