#pragma once

#include <deque>
#include <future>
#include <glm/vec2.hpp>

#include "fluid/model.hpp"
#include "particles/record.hpp"
#include "ranks/communicator.hpp"

namespace myriad::world {

/// A sum of one hash per particle, so that their order does not matter. It detects accidents, not forgery.
/// Blocks are hashed on other threads; the models must outlive this.
class StateHash {
 public:
  StateHash(std::uint64_t ticks, std::uint64_t steps);

  void add(const fluid::Model& model, const space::Block& block);
  void add(const particles::Model& model, const particles::Source& source, std::uint64_t first_serial,
           particles::Quads quads);
  void add(std::uint64_t part, std::uint64_t first, std::span<const glm::uvec4> rows);
  /// Of what all ranks have added.
  std::string text(const ranks::Communicator& communicator);

 private:
  using Sums = glm::vec<2, std::uint64_t>;
  void keep_at_most(std::size_t parts);

  Sums start_;
  Sums sums_{0};
  std::deque<std::future<Sums>> parts_;
};

}  // namespace myriad::world
