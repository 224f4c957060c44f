#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "myriad/device.hpp"

namespace myriad::app {

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// Wall seconds for one call of `work`, until the GPU has finished: the median of `trials`, after one to warm
/// up. Each trial is `prepare`, which is not timed, and `calls` calls in a row.
template <class Work, class Prepare>
double time_calls(const Device& device, unsigned trials, unsigned calls, const Work& work,
                  const Prepare& prepare) {
  std::vector<double> seconds;
  for (unsigned trial = 0; trial <= trials; ++trial) {
    prepare();
    device.finish();
    const auto start = std::chrono::steady_clock::now();
    for (unsigned call = 0; call < calls; ++call) {
      work();
      device.submit();
    }
    device.finish();
    if (trial > 0)
      seconds.push_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
                        calls);
  }
  return median(seconds);
}

template <class Work>
double time_calls(const Device& device, unsigned trials, unsigned calls, const Work& work) {
  return time_calls(device, trials, calls, work, [] {});
}

template <class Work>
double seconds_for(const Device& device, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  device.finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace myriad::app
