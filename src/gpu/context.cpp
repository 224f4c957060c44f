#include "gpu/context.hpp"

#include <algorithm>
#include <format>
#include <limits>

#include "gpu/api.hpp"
#include "gpu/kernel.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t memory_budget(const AdapterInfo& adapter, const DeviceOptions& options) {
  // A twentieth is left to the driver.
  return std::min(adapter.memory_bytes.value_or(unlimited) / 20 * 19,
                  options.max_memory_bytes.value_or(unlimited));
}

}  // namespace

Context::Context(const DeviceOptions& options)
    : adapter_(choose_adapter(options.adapter)), memory_(memory_budget(adapter_.info, options)) {
  const std::uint64_t cap = options.max_binding_bytes.value_or(unlimited);
  if (cap < min_binding_bytes) {
    throw InputError(std::format("a binding cap of {} bytes is too small: the least is {}", cap,
                                 format_bytes(min_binding_bytes)));
  }
  open_device(options.default_limits);
  Limits& limits = adapter_.info.limits;
  limits.storage_binding_bytes = std::min({limits.storage_binding_bytes, limits.buffer_bytes, cap});
  queue_ = std::make_unique<Queue>(*this);
}

Context::~Context() = default;

void Context::open_device(bool default_limits) {
  WGPUAdapter adapter = adapter_.handle.get();
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  const WGPUFeatureName timestamps = WGPUFeatureName_TimestampQuery;
  const bool timed = !default_limits && wgpuAdapterHasFeature(adapter, timestamps) != 0;

  WGPUDeviceDescriptor descriptor{};
  descriptor.requiredLimits = default_limits ? nullptr : &limits;
  descriptor.requiredFeatures = &timestamps;
  descriptor.requiredFeatureCount = timed ? 1 : 0;
  // Without these two callbacks wgpu aborts the process.
  descriptor.uncapturedErrorCallbackInfo.userdata1 = this;
  descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType,
                                                       WGPUStringView message, void* self, void*) {
    static_cast<Context*>(self)->fail(to_string(message));
  };
  descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
  descriptor.deviceLostCallbackInfo.userdata1 = this;
  descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                  WGPUStringView message, void* self, void*) {
    static_cast<Context*>(self)->fail("the device was lost: " + to_string(message));
  };

  WGPURequestDeviceCallbackInfo request{};
  request.mode = WGPUCallbackMode_AllowSpontaneous;
  request.userdata1 = this;
  request.callback = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* self,
                        void*) {
    static_cast<Context*>(self)->device_.reset(device);
    if (device == nullptr) static_cast<Context*>(self)->fail(to_string(message));
  };
  wgpuAdapterRequestDevice(adapter, &descriptor, request);
  if (!device_) throw GpuError(std::format("{} could not be opened: {}", adapter_.info.name, failure_));

  wgpuDeviceGetLimits(device_.get(), &limits);
  adapter_.info.limits = to_limits(limits);
  std::erase_if(adapter_.info.features,
                [&](const std::string& name) { return !timed || name != "timestamp-query"; });
}

const Kernel& Context::kernel(const Shader& shader) {
  std::unique_ptr<Kernel>& kernel = kernels_[shader];
  if (!kernel) kernel = std::make_unique<Kernel>(*this, shader);
  return *kernel;
}

void Context::checked(std::string_view doing, const std::function<void()>& calls) const {
  throw_if_failed();
  wgpuDevicePushErrorScope(device(), WGPUErrorFilter_OutOfMemory);
  wgpuDevicePushErrorScope(device(), WGPUErrorFilter_Validation);
  calls();
  std::string errors;
  WGPUPopErrorScopeCallbackInfo pop{};
  pop.mode = WGPUCallbackMode_AllowSpontaneous;
  pop.userdata1 = &errors;
  pop.callback = [](WGPUPopErrorScopeStatus, WGPUErrorType type, WGPUStringView message, void* text, void*) {
    if (type != WGPUErrorType_NoError) *static_cast<std::string*>(text) += to_string(message);
  };
  wgpuDevicePopErrorScope(device(), pop);
  wgpuDevicePopErrorScope(device(), pop);
  if (!errors.empty()) throw GpuError(std::format("{}: {}", doing, errors));
  throw_if_failed();
}

void Context::fail(const std::string& cause) {
  if (failure_.empty()) failure_ = cause;
}

void Context::throw_if_failed() const {
  if (!failure_.empty()) throw GpuError("the GPU cannot go on: " + failure_);
}

}  // namespace myriad::gpu
