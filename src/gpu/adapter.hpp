#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gpu/handle.hpp"
#include "myriad/device.hpp"

struct WGPULimits;

namespace myriad::gpu {

struct Adapter {
  Handle<WGPUAdapterImpl> handle;
  AdapterInfo info;
};

/// Best first.
std::vector<Adapter> find_adapters();

/// The best adapter whose name contains `wanted`.
Adapter choose_adapter(const std::string& wanted);

Limits to_limits(const WGPULimits& limits);

/// WebGPU does not say how much memory an adapter has, so this asks Vulkan.
std::optional<std::uint64_t> vulkan_memory_bytes(std::uint32_t vendor_id, std::uint32_t device_id);

}  // namespace myriad::gpu
