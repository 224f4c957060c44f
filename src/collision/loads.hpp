#pragma once

#include "gpu/kernel.hpp"
#include "gpu/table.hpp"

namespace myriad::collision {

/// Rows of sums for "collision/loads.wgsl", in as many buffers as the binding limit asks for.
class Loads {
 public:
  Loads(gpu::Context& context, std::uint64_t rows, const gpu::Buffer& time_step);

  /// Each has `loads` and `load_window`. The shapes' rows are all in the first.
  const std::vector<gpu::Bindings>& windows() const { return windows_; }
  /// Waits for the GPU, and leaves on each rank the sums of all.
  void pool() const;
  /// Of sums that are the same on all ranks, leaves one rank's, so that pool() does not multiply them.
  void drop_copies() const;
  /// Queues the move of every sum into taken().
  void take() const;
  const gpu::Table& taken() const { return taken_; }

  static constexpr std::uint64_t row_bytes = 32;

 private:
  gpu::Context* context_;
  gpu::Table taken_;
  std::vector<gpu::Buffer> buffers_;  ///< Each window's sums, and then its first row
  std::vector<gpu::Bindings> windows_;
  std::vector<gpu::Dispatch> takes_;
};

}  // namespace myriad::collision
