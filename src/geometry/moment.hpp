#pragma once

#include <algorithm>
#include <cmath>

#include "compute/engine_records.hpp"

namespace myriad::geometry {

/// A time that keeps its precision however long a run is: whole epochs, and seconds. An epoch is from 16 to
/// 32 s long, and fixed for a world.
struct Moment {
  std::int32_t epochs = 0;
  float seconds = 0;

  static Moment of(double time, double epoch) {
    const double whole = std::trunc(std::clamp(time / epoch, -0x1p29, 0x1p29));
    return {static_cast<std::int32_t>(whole), static_cast<float>(std::min(time - whole * epoch, epoch))};
  }

  void describe(gpu::RecordLayout& record) const {
    record.named("Moment").field("epochs", epochs).field("seconds", seconds);
  }
};

inline constexpr double shortest_epoch = 16;  // s

/// What a cycle of this frequency (Hz) does in an epoch beyond whole turns, in 2^-32 turns.
inline std::uint32_t turns_in_epoch(double frequency, double epoch) {
  const double turns = frequency * epoch;
  return static_cast<std::uint32_t>(
      static_cast<std::uint64_t>(std::round((turns - std::floor(turns)) * 0x1p32)));
}

}  // namespace myriad::geometry
