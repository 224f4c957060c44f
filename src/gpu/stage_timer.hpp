#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gpu/buffer.hpp"

namespace myriad::gpu {

/// While it lives, sums the GPU's own time for each stage of the queue. Needs timestamps.
class StageTimer {
 public:
  using Totals = std::vector<std::pair<std::string, double>>;

  explicit StageTimer(Context& context);
  StageTimer(const StageTimer&) = delete;
  StageTimer& operator=(const StageTimer&) = delete;
  ~StageTimer();

  /// Seconds by stage, in order of first appearance. Waits for the GPU.
  const Totals& totals();

  /// The first of two queries, for the start and the end of a pass.
  std::uint32_t reserve_pair(const std::string& stage);
  WGPUQuerySetImpl* queries() const { return queries_.get(); }

 private:
  Context* context_;
  Buffer ticks_;
  Handle<WGPUQuerySetImpl> queries_;
  std::vector<std::string> unread_stages_;
  Totals totals_;
};

}  // namespace myriad::gpu
