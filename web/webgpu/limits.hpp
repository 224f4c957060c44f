#pragma once
// The limits that Myriad can make use of. The others stay at their defaults.

#include "webgpu/values.hpp"

namespace myriad::web {

template <class Limits, class Visit>
void for_each_limit(Limits& limits, const Visit& visit) {
  visit("maxBufferSize", limits.maxBufferSize);
  visit("maxComputeInvocationsPerWorkgroup", limits.maxComputeInvocationsPerWorkgroup);
  visit("maxComputeWorkgroupSizeX", limits.maxComputeWorkgroupSizeX);
  visit("maxComputeWorkgroupStorageSize", limits.maxComputeWorkgroupStorageSize);
  visit("maxComputeWorkgroupsPerDimension", limits.maxComputeWorkgroupsPerDimension);
  visit("maxStorageBufferBindingSize", limits.maxStorageBufferBindingSize);
  visit("maxStorageBuffersPerShaderStage", limits.maxStorageBuffersPerShaderStage);
  visit("maxTextureDimension2D", limits.maxTextureDimension2D);
}

inline WGPULimits limits_from(const val& given) {
  WGPULimits limits{};
  for_each_limit(limits, [&]<class Count>(const char* name, Count& limit) {
    limit = static_cast<Count>(given[name].as<double>());
  });
  return limits;
}

inline val limits_to_js(const WGPULimits& limits) {
  val result = val::object();
  for_each_limit(limits, [&](const char* name, auto limit) { result.set(name, to_js(limit)); });
  return result;
}

}  // namespace myriad::web
