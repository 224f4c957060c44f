#pragma once

#include <map>

#include "space/store/store.hpp"

namespace myriad::space {

/// Counts this rank's particles in cubes of 2^brick_bits cells.
Histogram take_own_histogram(gpu::Context& context, Store& store, std::uint32_t brick_bits);
/// Those of all ranks.
Histogram take_histogram(gpu::Context& context, Store& store, std::uint32_t brick_bits);
gpu::Shader histogram_shader();

/// The same on the host.
Histogram take_histogram(const Encoding& encoding, const BlockSource& blocks, std::uint32_t brick_bits);

/// The same, one particle at a time.
class HistogramBuilder {
 public:
  explicit HistogramBuilder(std::uint32_t brick_bits) : brick_bits_(brick_bits) {}

  void count(const glm::ivec3& cell);
  Histogram histogram() const;

 private:
  using Bricks = std::map<std::array<int, 3>, Bin>;

  std::uint32_t brick_bits_;
  Bricks bricks_;
  Bricks::value_type* last_ = nullptr;  ///< Most particles follow one of the same brick
};

}  // namespace myriad::space
