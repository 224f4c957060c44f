#pragma once

#include <vector>

#include "gpu/context.hpp"
#include "gpu/kernel.hpp"

namespace myriad::compute {

/// Exclusive prefix sums of u32 in one binding. It sums tiles, scans the sums and goes back down, so no
/// workgroup waits for another.
class Scan {
 public:
  static constexpr std::uint64_t tile_items = 2048;

  Scan(gpu::Context& context, std::uint64_t max_items);

  /// The dispatches for the first `count` items. Both buffers are used up to a multiple of four items.
  std::vector<gpu::Dispatch> plan(const gpu::Buffer& items, const gpu::Buffer& prefixes,
                                  std::uint64_t count) const;

  static std::vector<gpu::Shader> shaders();

 private:
  struct Level {
    gpu::Buffer totals;
    gpu::Buffer starts;
  };
  void plan_level(std::size_t level, const gpu::Buffer& items, const gpu::Buffer& prefixes,
                  std::uint64_t count, std::vector<gpu::Dispatch>& dispatches) const;

  const gpu::Kernel* up_;
  const gpu::Kernel* down_;
  gpu::Buffer zero_;
  std::vector<Level> levels_;
};

}  // namespace myriad::compute
