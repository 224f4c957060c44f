#pragma once

#include <chrono>
#include <optional>

#include "myriad/run.hpp"

namespace myriad::app {

/// On stderr: a bar that redraws itself on a terminal, and otherwise a line now and then.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Clears the bar, for whatever is printed next.
  ~ProgressDisplay();

  void show(const Progress& progress);

 private:
  bool on_terminal_;
  std::optional<std::chrono::steady_clock::time_point> start_;
  double first_fraction_ = 0;  ///< Above 0 in a resumed run
  double next_due_ = 0;        ///< s after the start
};

}  // namespace myriad::app
