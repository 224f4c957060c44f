#pragma once

#include <chrono>
#include <cstdint>

namespace myriad::ranks {

/// What one rank has spent on halos.
struct Traffic {
  std::uint64_t bytes = 0;  ///< Sent
  double seconds = 0;

  template <class Work>
  void time(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
};

}  // namespace myriad::ranks
