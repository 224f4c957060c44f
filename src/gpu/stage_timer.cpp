#include "gpu/stage_timer.hpp"

#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint32_t query_count = 2048;

}  // namespace

StageTimer::StageTimer(Context& context)
    : context_(&context),
      ticks_(context, "timestamps", query_count * sizeof(std::uint64_t), BufferUse::queries) {
  WGPUQuerySetDescriptor descriptor{};
  descriptor.type = WGPUQueryType_Timestamp;
  descriptor.count = query_count;
  context.checked("creating timestamps",
                  [&] { queries_.reset(wgpuDeviceCreateQuerySet(context.device(), &descriptor)); });
  context.queue().time_with(this);
}

StageTimer::~StageTimer() {
  context_->queue().time_with(nullptr);
}

std::uint32_t StageTimer::reserve_pair(const std::string& stage) {
  if (2 * unread_stages_.size() == query_count) totals();
  unread_stages_.push_back(stage);
  return static_cast<std::uint32_t>(2 * (unread_stages_.size() - 1));
}

const StageTimer::Totals& StageTimer::totals() {
  if (unread_stages_.empty()) return totals_;
  Queue& queue = context_->queue();
  const auto used = static_cast<std::uint32_t>(2 * unread_stages_.size());
  wgpuCommandEncoderResolveQuerySet(queue.encoder(), queries_.get(), 0, used, ticks_.handle(), 0);
  const auto ticks = queue.read(ticks_, 0, used * sizeof(std::uint64_t)).items<std::uint64_t>();
  const Handle<WGPUQueueImpl> handle(wgpuDeviceGetQueue(context_->device()));
  const double seconds_per_tick = 1e-9 * wgpuQueueGetTimestampPeriod(handle.get());
  for (std::size_t pass = 0; pass < unread_stages_.size(); ++pass) {
    auto total = std::ranges::find(totals_, unread_stages_[pass], &Totals::value_type::first);
    if (total == totals_.end()) total = totals_.emplace(total, unread_stages_[pass], 0.0);
    total->second += seconds_per_tick * static_cast<double>(ticks[2 * pass + 1] - ticks[2 * pass]);
  }
  unread_stages_.clear();
  return totals_;
}

}  // namespace myriad::gpu
