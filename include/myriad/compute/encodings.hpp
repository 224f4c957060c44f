#pragma once

// Narrow fields of a record. On the host they convert to and from float; in a kernel they are f32.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "myriad/export.hpp"

namespace myriad::compute {

/// IEEE binary16: 11 significant bits, and magnitudes up to 65504, at which it saturates.
class MYRIAD_API Half {
 public:
  /// The most that storing changes a value, as a share of it. Below 2^-14 the bound is 2^-14 itself.
  static constexpr double relative_error = 0x1p-10;

  Half() = default;
  Half(float value);
  operator float() const;

 private:
  std::uint16_t bits_ = 0;
};

enum class Rounding : std::uint8_t {
  nearest,     ///< A change of less than half a step is lost
  stochastic,  ///< Kernels round up or down at random, so that small changes add up on average
};

/// Lets a range be written with integers or with fractions.
struct Bound {
  double value;
  constexpr Bound(double number) : value(number) {}
};

/// Evenly spaced values from Low to High, at which it saturates. Zero bytes are the middle of the range.
template <class Code, Bound Low, Bound High, Rounding How>
class Fixed {
  static_assert(Low.value < High.value, "a range goes from low to high");

 public:
  static constexpr int max_code = std::numeric_limits<Code>::max();
  static constexpr double middle = (Low.value + High.value) / 2;
  static constexpr double step = (High.value - middle) / max_code;
  static constexpr Rounding rounding = How;
  /// The most that storing changes a value of the range, the rounding of f32 included.
  static constexpr double error_bound =
      (How == Rounding::nearest ? step / 2 : step) + 0x1p-21 * std::max(-Low.value, High.value);

  Fixed() = default;
  /// The host always rounds to the nearest.
  Fixed(float value)
      : code_(static_cast<Code>(
            std::lround((std::clamp<double>(value, Low.value, High.value) - middle) / step))) {}
  operator float() const { return static_cast<float>(middle + code_ * step); }

 private:
  Code code_ = 0;
};

template <Bound Low, Bound High, Rounding How = Rounding::nearest>
using Fixed16 = Fixed<std::int16_t, Low, High, How>;
template <Bound Low, Bound High, Rounding How = Rounding::nearest>
using Fixed8 = Fixed<std::int8_t, Low, High, How>;

}  // namespace myriad::compute
