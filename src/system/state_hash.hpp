#pragma once

#include <deque>
#include <functional>
#include <future>
#include <string>

#include "ranks/communicator.hpp"
#include "system/clock.hpp"

namespace myriad::system {

/// The finaliser of SplitMix64 (Steele, Lea & Flood 2014): a bijection in which every bit changes all others.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

/// 128 bits of the sum of one hash for each item, so that their order does not matter.
struct HashSum {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  void add(std::uint64_t hash) { *this = *this + HashSum{hash, mix(~hash)}; }
  HashSum operator+(const HashSum& other) const { return {low + other.low, high + other.high}; }
};

/// The hash of a world's state. It detects accidents, not forgery.
class StateHash {
 public:
  explicit StateHash(const Clock& clock);

  /// `part` runs on another thread, some time before text() returns. Each item is to be added by one rank.
  void add(std::function<HashSum()> part);
  /// Of what all ranks have added.
  std::string text(const ranks::Communicator& communicator);

 private:
  void keep_at_most(std::size_t parts);

  HashSum start_;
  HashSum sum_;
  std::deque<std::future<HashSum>> parts_;
};

}  // namespace myriad::system
