#include "card_clock.hpp"

#include "base/wall_clock.hpp"
#include "gpu/api.hpp"

namespace myriad::benchmarks {

CardClock::CardClock(gpu::Context& context)
    : context_(&context), queue_(context), word_(context, "trifle", sizeof(std::uint32_t)) {}

double CardClock::wait_until_idle() const {
  bool is_idle = false;
  const WGPUQueueWorkDoneCallbackInfo when_done{
      .nextInChain = nullptr,
      .mode = WGPUCallbackMode_AllowProcessEvents,
      .callback = [](WGPUQueueWorkDoneStatus, void* flag, void*) { *static_cast<bool*>(flag) = true; },
      .userdata1 = &is_idle,
      .userdata2 = nullptr};
  wgpuQueueOnSubmittedWorkDone(gpu::Handle<WGPUQueueImpl>(wgpuDeviceGetQueue(context_->device())).get(),
                               when_done);
  while (true) {
    const double asked = base::seconds_now();
    context_->poll(false);
    if (is_idle) return asked;
  }
}

double CardClock::time_trifle() {
  queue_.clear(word_);
  const std::uint64_t submission = queue_.submit_for_index();
  const double start = base::seconds_now();
  const double end = wait_until_idle();
  queue_.retire(submission);
  return end - start;
}

}  // namespace myriad::benchmarks
