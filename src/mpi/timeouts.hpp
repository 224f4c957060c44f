#pragma once

namespace myriad::mpi {

/// In seconds.
struct Timeouts {
  /// Without a heartbeat. No amount of work delays those, so this can be short.
  double silence = 60;
  /// For which a rank may keep the others waiting without advancing. Slow work looks the same from outside,
  /// so this is far longer than any step, shader or write to the disk should take.
  double stall = 1800;

  /// A few heartbeats.
  static constexpr double least = 3;
};

}  // namespace myriad::mpi
