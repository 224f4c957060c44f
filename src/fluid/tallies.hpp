#pragma once

#include <vector>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid {

/// Sums of integers that particles add to in any order, through "fluid/tally.wgsl". They start at 0.
class Tallies {
 public:
  /// What a value of 1 adds.
  static constexpr std::uint32_t one = 1U << 24U;

  Tallies(gpu::Context& context, std::size_t count)
      : context_(&context), buffer_(context, "tallies", count * sizeof(std::int64_t)) {}

  const gpu::Buffer& buffer() const { return buffer_; }

  /// Waits, and adds up those of all ranks.
  std::vector<std::int64_t> totals() const {
    std::vector<std::int64_t> sums = context_->queue().read(buffer_).items<std::int64_t>();
    const std::vector<std::int64_t> parts = context_->communicator().all_gather_lists(sums);
    std::ranges::fill(sums, 0);
    for (std::size_t part = 0; part < parts.size(); ++part) sums[part % sums.size()] += parts[part];
    return sums;
  }
  void write(std::span<const std::int64_t> sums) const {
    context_->queue().write(buffer_, std::as_bytes(sums));
  }

 private:
  gpu::Context* context_;
  gpu::Buffer buffer_;
};

}  // namespace myriad::fluid
