// Errors, submissions and waiting.
#include <wgpu.h>

#include "webgpu/limits.hpp"
#include "webgpu/objects.hpp"

using namespace myriad::web;

val WGPUDeviceImpl::create(const char* method, const val& descriptor) {
  val verdicts = val::array();
  for (const char* filter : {"internal", "out-of-memory", "validation"}) call(js, "pushErrorScope", filter);
  val made = call(js, method, descriptor);
  for (int scope = 0; scope < 3; ++scope) call(verdicts, "push", call(js, "popErrorScope"));
  for (const val& verdict : call(val::global("Promise"), "allSettled", verdicts).await()) {
    const val error = verdict["value"];
    if (error.isUndefined() || error.isNull()) continue;
    if (scopes.empty()) {
      call(errors, "push", record({{"error", error}}));
    } else if (scopes.back().empty()) {
      scopes.back() = error["message"].as<std::string>();
    }
  }
  report_events();
  return made;
}

void WGPUDeviceImpl::report_events() {
  WGPUDeviceImpl* const self = this;  // NOLINT(misc-const-correctness): callbacks take a mutable device.
  for (const val& loss : call(losses, "splice", 0)) {
    when_lost.callback(&self, WGPUDeviceLostReason_Unknown, view_of(loss["message"].as<std::string>()),
                       when_lost.userdata1, when_lost.userdata2);
  }
  for (const val& event : call(errors, "splice", 0)) {
    on_error.callback(&self, WGPUErrorType_Unknown, view_of(event["error"]["message"].as<std::string>()),
                      on_error.userdata1, on_error.userdata2);
  }
}

void wgpuDevicePushErrorScope(WGPUDevice device, WGPUErrorFilter /*filter*/) {
  device->scopes.emplace_back();
}

WGPUFuture wgpuDevicePopErrorScope(WGPUDevice device, WGPUPopErrorScopeCallbackInfo pop) {
  const std::string error = std::move(device->scopes.back());
  device->scopes.pop_back();
  pop.callback(WGPUPopErrorScopeStatus_Success, error.empty() ? WGPUErrorType_NoError : WGPUErrorType_Unknown,
               view_of(error), pop.userdata1, pop.userdata2);
  return {};
}

WGPUStatus wgpuDeviceGetLimits(WGPUDevice device, WGPULimits* limits) {
  *limits = limits_from(device->js["limits"]);
  return WGPUStatus_Success;
}

WGPUQueue wgpuDeviceGetQueue(WGPUDevice device) {
  auto* queue = hold<WGPUQueueImpl>(device->js["queue"]);
  queue->device = device;
  return queue;
}

// A browser's timestamps are in nanoseconds.
float wgpuQueueGetTimestampPeriod(WGPUQueue /*queue*/) {
  return 1;
}

WGPUSubmissionIndex wgpuQueueSubmitForIndex(WGPUQueue queue, size_t count,
                                            const WGPUCommandBuffer* commands) {
  WGPUDeviceImpl& device = *queue->device;
  call(queue->js, "submit", list(std::span(commands, count), std::identity()));
  device.awaited.push_back({++device.submissions, settled(call(queue->js, "onSubmittedWorkDone"))});
  return device.submissions;
}

WGPUBool wgpuDevicePoll(WGPUDevice device, WGPUBool wait, const WGPUSubmissionIndex* submission) {
  std::deque<Awaited>& awaited = device->awaited;
  // Without leave to wait, go only as far as the newest buffer that is mapped already.
  std::uint64_t last = submission != nullptr ? *submission : device->submissions;
  if (wait == 0) {
    last = 0;
    for (const Awaited& each : awaited)
      if (each.buffer && each.buffer->js["mapState"] != val("pending")) last = each.submission;
  }
  while (!awaited.empty() && awaited.front().submission <= last) {
    const Awaited next = std::move(awaited.front());
    awaited.pop_front();
    const bool failed = !outcome_of(next.settling)["reason"].isUndefined();
    if (next.buffer && next.buffer->handle) {
      next.when_mapped.callback(failed ? WGPUMapAsyncStatus_Error : WGPUMapAsyncStatus_Success, {},
                                next.when_mapped.userdata1, next.when_mapped.userdata2);
    }
  }
  device->report_events();
  return awaited.empty() ? 1 : 0;
}
