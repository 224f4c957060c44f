#include <wgpu.h>

#include "gpu/adapter.hpp"
#include "webgpu/limits.hpp"
#include "webgpu/objects.hpp"

using namespace myriad::web;

namespace {

// Without subgroups, whose size a browser does not promise.
const char* name_of(WGPUFeatureName feature) {
  if (feature == WGPUFeatureName_TimestampQuery) return "timestamp-query";
  return feature == WGPUFeatureName_ShaderF16 ? "shader-f16" : "";
}

val pusher_onto(const val& array) {
  return call(array["push"], "bind", array);
}

}  // namespace

// No Vulkan is to be seen through a browser: the adapter's memory stays unknown.
myriad::gpu::FactsByModel myriad::gpu::vulkan_facts() {
  return {};
}

WGPUInstance wgpuCreateInstance(const WGPUInstanceDescriptor* /*descriptor*/) {
  const val gpu = val::global("navigator")["gpu"];
  return gpu.isUndefined() ? nullptr : hold<WGPUInstanceImpl>(gpu);
}

// A browser offers one adapter. It is asked for when they are counted, and handed over by the next call.
size_t wgpuInstanceEnumerateAdapters(WGPUInstance instance,
                                     const WGPUInstanceEnumerateAdapterOptions* /*options*/,
                                     WGPUAdapter* adapters) {
  static val offered = val::null();
  if (adapters == nullptr)
    offered = call(instance->js, "requestAdapter", record({{"powerPreference", "high-performance"}})).await();
  if (offered.isNull()) return 0;
  if (adapters != nullptr) *adapters = hold<WGPUAdapterImpl>(offered);
  return 1;
}

WGPUStatus wgpuAdapterGetInfo(WGPUAdapter adapter, WGPUAdapterInfo* info) {
  static std::string name;
  const val given = adapter->js["info"];
  name.clear();
  for (const char* part : {"vendor", "architecture", "description"}) {
    const auto words = given[part].as<std::string>();
    name += (name.empty() || words.empty() ? "" : " ") + words;
  }
  if (name.empty()) name = "unnamed";
  info->device = view_of(name);
  info->backendType = WGPUBackendType_WebGPU;
  info->adapterType = given["isFallbackAdapter"].isTrue() ? WGPUAdapterType_CPU : WGPUAdapterType_Unknown;
  return WGPUStatus_Success;
}

void wgpuAdapterInfoFreeMembers(WGPUAdapterInfo /*info*/) {}

WGPUStatus wgpuAdapterGetLimits(WGPUAdapter adapter, WGPULimits* limits) {
  *limits = limits_from(adapter->js["limits"]);
  return WGPUStatus_Success;
}

WGPUBool wgpuAdapterHasFeature(WGPUAdapter adapter, WGPUFeatureName feature) {
  return call(adapter->js["features"], "has", name_of(feature)).isTrue() ? 1 : 0;
}

WGPUFuture wgpuAdapterRequestDevice(WGPUAdapter adapter, const WGPUDeviceDescriptor* descriptor,
                                    WGPURequestDeviceCallbackInfo request) {
  const val wanted = record(
      {{"requiredFeatures",
        list(std::span(descriptor->requiredFeatures, descriptor->requiredFeatureCount), name_of)},
       {"requiredLimits",
        descriptor->requiredLimits != nullptr ? limits_to_js(*descriptor->requiredLimits) : val::object()}});
  const val outcome = outcome_of(settled(call(adapter->js, "requestDevice", wanted)));
  if (outcome["value"].isUndefined()) {
    request.callback(WGPURequestDeviceStatus_Error, nullptr,
                     view_of(outcome["reason"]["message"].as<std::string>()), request.userdata1,
                     request.userdata2);
    return {};
  }
  auto* device = hold<WGPUDeviceImpl>(outcome["value"]);
  device->when_lost = descriptor->deviceLostCallbackInfo;
  device->on_error = descriptor->uncapturedErrorCallbackInfo;
  call(device->js["lost"], "then", pusher_onto(device->losses));
  call(device->js, "addEventListener", "uncapturederror", pusher_onto(device->errors));
  request.callback(WGPURequestDeviceStatus_Success, device, {}, request.userdata1, request.userdata2);
  return {};
}
