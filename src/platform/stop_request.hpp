#pragma once

#include <atomic>
#include <chrono>

namespace myriad::platform {

/// The first signal that asked the process to stop. A signal's handler may use it.
class StopRequest {
 public:
  int signal() const { return signal_; }

  /// Returns whether an earlier one came long enough ago for a person to have lost patience. Programs such as
  /// `timeout` send a signal twice in a row.
  bool note(int signal) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch();
    if (signal_ != 0) return now - decltype(now)(ticks_.load()) >= std::chrono::seconds(1);
    ticks_ = now.count();
    signal_ = signal;
    return false;
  }

 private:
  std::atomic<int> signal_ = 0;
  std::atomic<std::chrono::steady_clock::rep> ticks_ = 0;  ///< When it came
};

}  // namespace myriad::platform
