#pragma once

#include "gpu/buffer.hpp"

namespace myriad::compute {

/// The four sums of "compute/exact_sum.wgsl".
class ExactSums {
 public:
  explicit ExactSums(gpu::Context& context);

  const gpu::Buffer& buffer() const { return limbs_; }
  /// Leaves on each rank what one would have summed from the terms of all. They meet in the next submit.
  void pool() const;

 private:
  gpu::Context* context_;
  gpu::Buffer limbs_;
};

}  // namespace myriad::compute
