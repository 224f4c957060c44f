#include "gpu/context.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "gpu/adapter_choice.hpp"
#include "gpu/api.hpp"
#include "gpu/fault_log.hpp"
#include "gpu/kernel.hpp"
#include "gpu/panic.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

MemoryLedger memory_budget(const Adapter& adapter, const DeviceOptions& options,
                           const ranks::Communicator& communicator) {
  const std::uint64_t sharers = divide_rounding_up(communicator.host_size(), adapter.twins);
  std::uint64_t free = adapter.info.free_memory_bytes.value_or(unlimited);
  if (platform::gpu_shares_host_memory() &&
      (adapter.info.kind == AdapterKind::cpu || adapter.info.kind == AdapterKind::integrated))
    free = std::min(free, platform::host_memory_bytes());
  // As NVIDIA's driver was seen to take on an H200: its own tables, and a stack for each thread that can run
  // at once.
  const std::uint64_t driver_bytes =
      adapter.info.kind == AdapterKind::cpu ? 0 : (50U << 20U) + 424 * adapter.facts.resident_threads;
  const std::uint64_t cap = options.max_memory_bytes.value_or(unlimited);
  const std::uint64_t least = MemoryLedger::least_cap(driver_bytes);
  const auto shortfall = [&](std::uint64_t bytes) {
    return fmt::format(
        "{} of GPU memory is too little for {}, whose driver takes about {} for itself: the least is {}",
        format_bytes(static_cast<double>(bytes)), adapter.info.name,
        format_bytes(static_cast<double>(driver_bytes)),
        format_bytes(std::ceil(static_cast<double>(least) / 0x1p20) * 0x1p20));
  };
  if (cap < least) throw InputError("a cap of " + shortfall(cap));
  if (free / sharers < least) throw GpuError("the free " + shortfall(free / sharers));
  return {std::min(free / sharers, cap), driver_bytes, options.max_allocated_bytes.value_or(unlimited)};
}

// Each rank steps the clock and the solids for itself, so all must round alike.
void require_like_adapters(const AdapterInfo& adapter, const ranks::Communicator& communicator) {
  const auto models = communicator.all_gather_texts(fmt::format(
      "{} ({}) with bindings of {}", adapter.name, adapter.driver, adapter.limits.storage_binding_bytes));
  const auto other = std::ranges::find_if(models, [&](const auto& model) { return model != models[0]; });
  if (other != models.end()) {
    throw InputError(
        fmt::format("all ranks need the same adapter and driver, but rank 0 has {} and rank {} has {}",
                    models[0], other - models.begin(), *other));
  }
}

}  // namespace

Context::Context(const DeviceOptions& options)
    : communicator_(options.ranks),
      adapter_(choose_adapter(find_adapters(), options.adapter, communicator_.host_rank())),
      memory_(memory_budget(adapter_, options, communicator_)) {
  open_device(options.default_limits);
  start(options);
}

Context::Context(const DeviceOptions& options, Adapter adapter, Handle<WGPUDeviceImpl> device)
    : communicator_(options.ranks),
      adapter_(std::move(adapter)),
      device_(std::move(device)),
      memory_(memory_budget(adapter_, options, communicator_)) {
  start(options);
}

void Context::start(const DeviceOptions& options) {
  const std::uint64_t cap = options.max_binding_bytes.value_or(unlimited);
  if (cap < min_binding_bytes) {
    throw InputError(fmt::format("a binding cap of {} bytes is too small: the least is {}", cap,
                                 format_bytes(min_binding_bytes)));
  }
  WGPULimits granted{};
  wgpuDeviceGetLimits(device_.get(), &granted);
  Limits& limits = adapter_.info.limits = to_limits(granted);
  limits.storage_binding_bytes = std::min({limits.storage_binding_bytes, limits.buffer_bytes, cap});
  require_like_adapters(adapter_.info, communicator_);
  if (communicator_.is_spread())
    crew_.hire_up_to(
        std::min<std::size_t>({most_crew_threads, platform::usable_cores(),
                               std::thread::hardware_concurrency() / communicator_.host_size()}));
  queue_ = std::make_unique<Queue>(*this);
  faults_ = std::make_unique<FaultLog>(*this);
}

Context::~Context() {
  queue_.reset();
  // To release it would only make wgpu panic again.
  if (is_lost_) std::ignore = device_.release();
}

double Context::host_bytes() const {
  return 0.9 * static_cast<double>(platform::host_memory_bytes()) / communicator_.host_size();
}

void Context::open_device(bool default_limits) {
  WGPUAdapter adapter = adapter_.handle.get();
  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  if (default_limits) adapter_.info.features.clear();
  std::vector<WGPUFeatureName> features;
  for (const Feature& feature : optional_features)
    if (has_feature(feature.name)) features.push_back(static_cast<WGPUFeatureName>(feature.id));

  WGPUDeviceDescriptor descriptor{};
  descriptor.requiredLimits = default_limits ? nullptr : &limits;
  descriptor.requiredFeatures = features.data();
  descriptor.requiredFeatureCount = features.size();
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
    static_cast<Context*>(self)->is_lost_ = true;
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
  if (!device_) throw GpuError(fmt::format("{} could not be opened: {}", adapter_.info.name, failure_));
}

bool Context::has_feature(std::string_view name) const {
  return std::ranges::count(adapter_.info.features, name) > 0;
}

std::uint32_t Context::subgroup_size() const {
  return has_feature("subgroups") && adapter_.facts.subgroup_size <= 32 ? adapter_.facts.subgroup_size : 0;
}

const Kernel& Context::kernel(const Shader& shader) {
  auto found = kernels_.find(shader);
  if (found == kernels_.end())
    found = kernels_.emplace(shader, std::make_unique<Kernel>(*this, shader)).first;
  return *found->second;
}

std::shared_ptr<const Buffer> Context::constants(std::span<const std::byte> bytes) {
  constexpr std::size_t most_kept = 128;
  const std::string key(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  if (const auto found = constants_.find(key); found != constants_.end()) return found->second;
  if (constants_.size() == most_kept) constants_.clear();
  const auto buffer = std::make_shared<const Buffer>(*this, "constants", bytes.size());
  queue_->write(*buffer, bytes);
  return constants_[key] = buffer;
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
  if (!errors.empty()) throw GpuError(fmt::format("{}: {}", doing, errors));
  throw_if_failed();
}

void Context::unless_lost(const std::function<void()>& call) {
  if (is_lost_ || completes(call)) return;
  is_lost_ = true;
  fail("the device was lost, as when its driver is reset or it runs out of memory");
}

void Context::poll(bool waits, const std::uint64_t* submission) {
  unless_lost([&] { wgpuDevicePoll(device(), waits ? 1 : 0, submission); });
}

void Context::fail(const std::string& cause) {
  if (failure_.empty()) failure_ = cause;
}

void Context::throw_if_failed() const {
  if (!failure_.empty()) throw GpuError("the GPU cannot go on: " + failure_);
}

}  // namespace myriad::gpu
