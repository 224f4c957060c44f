#pragma once

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::benchmarks {

/// Tells when the GPU finishes. All ranks must make theirs together.
class CardClock {
 public:
  explicit CardClock(gpu::Context& context);

  /// Returns the time at which all that was submitted had finished. What follows that is the host's work of
  /// tidying up.
  double wait_until_idle() const;
  /// The seconds from a submission that has almost no work until it has finished.
  double time_trifle();

 private:
  gpu::Context* context_;
  gpu::Queue queue_;  ///< The context's own may hold work that it has not submitted, and must keep it
  gpu::Buffer word_;
};

}  // namespace myriad::benchmarks
