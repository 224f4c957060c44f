#pragma once

#include <cstdint>
#include <optional>

#include "myriad/scene.hpp"

namespace myriad::io {

/// A time at which the world must halt, and what is written there.
struct Stop {
  double time = 0;  ///< s
  bool frame = false;
  bool probes = false;  ///< And bodies
};

/// The stops of a run in order: those of frames and probes, merged, and the end.
class Schedule {
 public:
  /// Without the frames and probe rows that were written already.
  explicit Schedule(const Scene& scene, std::uint64_t frames = 0, std::uint64_t probe_rows = 0);

  static std::uint64_t probe_rows_before(const Scene& scene, double time);

  /// Nothing after the end.
  std::optional<Stop> next();

 private:
  struct Clock {
    bool used = false;
    double rate = 0;  ///< Hz
    std::uint64_t ticks = 0;

    double next_time() const;
    bool tick_at(double time);
  };

  double duration_;
  Clock frames_;
  Clock probes_;
  bool ended_ = false;
};

}  // namespace myriad::io
