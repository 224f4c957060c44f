#pragma once

#include <chrono>

namespace myriad::base {

/// From an arbitrary start. It never goes back.
inline double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace myriad::base
