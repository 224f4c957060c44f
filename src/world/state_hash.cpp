#include "world/state_hash.hpp"

#include <fmt/format.h>
#include <bit>

namespace myriad::world {
namespace {

constexpr std::size_t most_threads = 12;

// The finaliser of SplitMix64 (Steele, Lea & Flood 2014): a bijection in which every bit stirs all others.
std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

template <class Particle>
glm::vec<2, std::uint64_t> terms_of(const Particle& particle) {
  std::uint64_t hash = 0;
  if constexpr (std::is_same_v<Particle, PlainParticle>) {
    hash = mix(~particle.id);
    for (const double coordinate : particle.position)
      hash = mix(hash + std::bit_cast<std::uint64_t>(coordinate));
    for (const float component : particle.velocity)
      hash = mix(hash + std::bit_cast<std::uint32_t>(component));
  } else {
    const auto payload = std::bit_cast<std::array<std::uint64_t, 2>>(particle.payload);
    hash = mix(particle.id + std::uint64_t{1});
    for (int axis = 0; axis < 3; ++axis) hash = mix(hash + static_cast<std::uint64_t>(particle.units[axis]));
    hash = mix(mix(hash + payload[0]) + payload[1]);
  }
  return {hash, mix(~hash)};
}

}  // namespace

StateHash::StateHash(std::uint64_t ticks, std::uint64_t steps) : start_(mix(ticks), mix(~steps)) {}

void StateHash::keep_at_most(std::size_t parts) {
  for (; parts_.size() > parts; parts_.pop_front()) sums_ += parts_.front().get();
}

void StateHash::add(const fluid::Model& model, const space::Block& block) {
  parts_.push_back(std::async(
      std::launch::async,
      [&model, origin = block.origin, words = std::vector(block.words.begin(), block.words.end())] {
        const space::Block copy{origin, words};
        Sums sums(0);
        for (std::size_t index = 0; index < model.encoding.count(copy); ++index)
          sums += terms_of(model.encoding.decode(model.grid, copy, index));
        return sums;
      }));
  keep_at_most(most_threads);
}

void StateHash::add(const particles::Model& model, const particles::Source& source,
                    std::uint64_t first_serial, particles::Quads quads) {
  parts_.push_back(std::async(
      std::launch::async, [&model, &source, first_serial, copy = std::vector(quads.begin(), quads.end())] {
        Sums sums(0);
        for (const PlainParticle& particle : particles::decode(model, source, first_serial, copy))
          sums += terms_of(particle);
        return sums;
      }));
  keep_at_most(most_threads);
}

void StateHash::add(std::uint64_t part, std::uint64_t first, std::span<const glm::uvec4> rows) {
  for (const glm::uvec4& row : rows) {
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(row);
    const std::uint64_t hash = mix(mix(mix(mix(part) + first++) + words[0]) + words[1]);
    sums_ += Sums(hash, mix(~hash));
  }
}

std::string StateHash::text(const ranks::Communicator& communicator) {
  keep_at_most(0);
  const Sums all = start_ + communicator.sum(sums_);
  return fmt::format("{:016x}{:016x}", all.x, all.y);
}

}  // namespace myriad::world
