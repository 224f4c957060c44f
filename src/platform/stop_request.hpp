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
    const auto now = std::chrono::steady_clock::now();
    if (signal_ != 0) return now - time_.load() >= std::chrono::seconds(1);
    time_ = now;
    signal_ = signal;
    return false;
  }

 private:
  std::atomic<int> signal_ = 0;
  std::atomic<std::chrono::steady_clock::time_point> time_;
};

}  // namespace myriad::platform
