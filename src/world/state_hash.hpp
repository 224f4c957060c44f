#pragma once

#include <array>
#include <bit>
#include <format>

#include "myriad/world.hpp"
#include "space/partition.hpp"

namespace myriad::world {

/// A sum of one hash per particle, so that their order does not matter. It detects accidents, not forgery.
class StateHash {
 public:
  StateHash(std::uint64_t ticks, std::uint64_t steps) : sums_{mix(ticks), mix(~steps)} {}

  void add(const space::StoredParticle& particle) {
    const auto payload = std::bit_cast<std::array<std::uint64_t, 2>>(particle.payload);
    std::uint64_t hash = mix(particle.id + std::uint64_t{1});
    for (int axis = 0; axis < 3; ++axis) hash = mix(hash + static_cast<std::uint64_t>(particle.units[axis]));
    include(mix(mix(hash + payload[0]) + payload[1]));
  }

  void add(const PlainParticle& particle) {
    std::uint64_t hash = mix(~particle.id);
    for (const double coordinate : particle.position)
      hash = mix(hash + std::bit_cast<std::uint64_t>(coordinate));
    for (const float component : particle.velocity)
      hash = mix(hash + std::bit_cast<std::uint32_t>(component));
    include(hash);
  }

  std::string text() const { return std::format("{:016x}{:016x}", sums_[0], sums_[1]); }

 private:
  void include(std::uint64_t hash) {
    sums_[0] += hash;
    sums_[1] += mix(~hash);
  }

  // The finaliser of SplitMix64 (Steele, Lea & Flood 2014): a bijection in which every bit stirs all others.
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
  }

  std::array<std::uint64_t, 2> sums_;
};

}  // namespace myriad::world
