#pragma once

#include <cstdint>

#include "base/wall_clock.hpp"

namespace myriad::ranks {

/// What one rank has spent on halos.
struct Traffic {
  std::uint64_t bytes = 0;  ///< Sent
  double seconds = 0;

  template <class Work>
  void time(const Work& work) {
    const double start = base::seconds_now();
    work();
    seconds += base::seconds_now() - start;
  }
};

}  // namespace myriad::ranks
