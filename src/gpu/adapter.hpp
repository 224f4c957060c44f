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
  std::size_t twins = 1;            ///< Adapters of this model and driver on the machine, itself included
};

struct Feature {
  std::string_view name;
  std::uint32_t id;  ///< A WGPUFeatureName
};
/// The optional features that Myriad can use.
extern const std::array<Feature, 3> optional_features;  // NOLINT(bugprone-dynamic-static-initializers)

/// Takes over a reference.
Adapter describe(WGPUAdapterImpl* adapter);

/// Best first.
std::vector<Adapter> find_adapters();

/// The best of them whose name contains `wanted`. Each further `turn` takes the next of its twins.
Adapter choose_adapter(std::vector<Adapter> adapters, const std::string& wanted, std::size_t turn = 0);

Limits to_limits(const WGPULimits& limits);

/// wgpu tells neither an adapter's memory nor its subgroup size, so this asks Vulkan.
void add_vulkan_facts(std::uint32_t vendor_id, std::uint32_t device_id, Adapter& adapter);

}  // namespace myriad::gpu
