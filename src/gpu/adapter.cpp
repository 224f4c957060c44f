#include "gpu/adapter.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "gpu/adapter_choice.hpp"
#include "gpu/api.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

AdapterKind to_kind(WGPUAdapterType type) {
  switch (type) {
    case WGPUAdapterType_DiscreteGPU:
      return AdapterKind::discrete;
    case WGPUAdapterType_IntegratedGPU:
      return AdapterKind::integrated;
    case WGPUAdapterType_CPU:
      return AdapterKind::cpu;
    default:
      return AdapterKind::other;
  }
}

std::string backend_name(WGPUBackendType type) {
  switch (type) {
    case WGPUBackendType_Vulkan:
      return "Vulkan";
    case WGPUBackendType_Metal:
      return "Metal";
    case WGPUBackendType_D3D12:
      return "Direct3D 12";
    default:
      return "WebGPU";
  }
}

// Of two CPU drivers the newer is several times faster, so "Mesa 26.2" goes before "Mesa 22.3".
std::pair<AdapterKind, long> rank(const Adapter& adapter) {
  const std::string& driver = adapter.info.driver;
  const std::size_t digit = driver.find_first_of("0123456789");
  const bool versioned = adapter.info.kind == AdapterKind::cpu && digit != std::string::npos;
  return {adapter.info.kind, versioned ? -std::strtol(&driver[digit], nullptr, 10) : 0};
}

DriverFacts take_facts(const WGPUAdapterInfo& raw, FactsByModel& untaken) {
  if (raw.backendType != WGPUBackendType_Vulkan)
    return {.memory = platform::graphics_memory(to_string(raw.device))};
  std::deque<DriverFacts>& twins = untaken[{raw.vendorID, raw.deviceID}];
  if (twins.empty()) return {};
  const DriverFacts facts = twins.front();
  if (twins.size() > 1) twins.pop_front();
  return facts;
}

Adapter describe(WGPUAdapter adapter, FactsByModel& untaken) {
  WGPUAdapterInfo raw{};
  wgpuAdapterGetInfo(adapter, &raw);
  Adapter described{Handle<WGPUAdapterImpl>(adapter), {}, raw.vendorID, take_facts(raw, untaken)};
  AdapterInfo& info = described.info;
  info.name = to_string(raw.device);
  info.driver = to_string(raw.description);
  info.backend = backend_name(raw.backendType);
  info.kind = to_kind(raw.adapterType);
  if (const auto& memory = described.facts.memory) {
    info.memory_bytes = memory->total_bytes;
    info.free_memory_bytes = memory->free_bytes;
  }
  wgpuAdapterInfoFreeMembers(raw);

  WGPULimits limits{};
  wgpuAdapterGetLimits(adapter, &limits);
  info.limits = to_limits(limits);
  for (const Feature& feature : optional_features) {
    if (wgpuAdapterHasFeature(adapter, static_cast<WGPUFeatureName>(feature.id)) != 0)
      info.features.emplace_back(feature.name);
  }
  return described;
}

WGPUInstance create_instance() {
  WGPUInstanceExtras extras{};
  extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
  extras.backends = WGPUInstanceBackend_Primary;  // OpenGL lacks what the kernels need.
  WGPUInstanceDescriptor descriptor{};
  descriptor.nextInChain = &extras.chain;
  WGPUInstance instance = wgpuCreateInstance(&descriptor);
  if (instance == nullptr) throw GpuError("WebGPU could not be started");
  return instance;
}

}  // namespace

const std::array<Feature, 3> optional_features{{{"timestamp-query", WGPUFeatureName_TimestampQuery},
                                                {"shader-f16", WGPUFeatureName_ShaderF16},
                                                {"subgroups", WGPUNativeFeature_Subgroup}}};

Limits to_limits(const WGPULimits& limits) {
  return {.storage_binding_bytes = limits.maxStorageBufferBindingSize,
          .buffer_bytes = limits.maxBufferSize,
          .storage_buffers_per_stage = limits.maxStorageBuffersPerShaderStage,
          .workgroup_memory_bytes = limits.maxComputeWorkgroupStorageSize,
          .workgroup_invocations = limits.maxComputeInvocationsPerWorkgroup,
          .workgroups_per_dimension = limits.maxComputeWorkgroupsPerDimension};
}

Adapter describe(WGPUAdapter adapter) {
  FactsByModel facts = vulkan_facts();
  for (auto& [model, twins] : facts)
    std::ranges::sort(twins, std::greater(),
                      [](const DriverFacts& twin) { return twin.memory ? twin.memory->free_bytes : 0; });
  return describe(adapter, facts);
}

WGPUInstance instance() {
  // Never released: NVIDIA's driver cannot be loaded again once it has been unloaded some dozens of times.
  static WGPUInstanceImpl* const only = create_instance();
  return only;
}

std::vector<Adapter> find_adapters() {
  std::vector<WGPUAdapter> handles(wgpuInstanceEnumerateAdapters(instance(), nullptr, nullptr));
  if (!handles.empty()) wgpuInstanceEnumerateAdapters(instance(), nullptr, handles.data());
  std::vector<Adapter> adapters;
  adapters.reserve(handles.size());
  FactsByModel facts = vulkan_facts();
  for (WGPUAdapter handle : handles) adapters.push_back(describe(handle, facts));
  if (const char* listed = std::getenv("CUDA_VISIBLE_DEVICES"))
    adapters = visible_adapters(std::move(adapters), listed);
  std::ranges::stable_sort(adapters, {}, rank);
  return adapters;
}

}  // namespace myriad::gpu
