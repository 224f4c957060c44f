#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/handle.hpp"
#include "myriad/device.hpp"

struct WGPULimits;

namespace myriad::gpu {

struct Adapter {
  Handle<WGPUAdapterImpl> handle;
  AdapterInfo info;
  std::uint32_t subgroup_size = 0;  ///< 0 if it is unknown or varies
};

struct Feature {
  std::string_view name;
  std::uint32_t id;  ///< A WGPUFeatureName
};
/// The optional features that Myriad can use.
extern const std::array<Feature, 3> optional_features;  // NOLINT(bugprone-dynamic-static-initializers)

/// Best first.
std::vector<Adapter> find_adapters();

/// The best adapter whose name contains `wanted`.
Adapter choose_adapter(const std::string& wanted);

Limits to_limits(const WGPULimits& limits);

/// wgpu tells neither an adapter's memory nor its subgroup size, so this asks Vulkan.
void add_vulkan_facts(std::uint32_t vendor_id, std::uint32_t device_id, Adapter& adapter);

}  // namespace myriad::gpu
