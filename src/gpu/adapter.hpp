#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/handle.hpp"
#include "myriad/device.hpp"
#include "platform/memory.hpp"

struct WGPULimits;

namespace myriad::gpu {

/// What wgpu does not tell about an adapter.
struct DriverFacts {
  std::optional<platform::GraphicsMemory> memory{};
  std::uint32_t subgroup_size = 0;                       ///< 0 if it is unknown or varies
  std::uint64_t resident_threads = 0;                    ///< The most that run at once, if the driver tells
  std::uint64_t largest_allocation = ~std::uint64_t{0};  ///< In bytes
  std::string uuid{};                                    ///< In hexadecimal digits
  std::array<std::uint32_t, 3> pci_address{};
};

struct Adapter {
  Handle<WGPUAdapterImpl> handle;
  AdapterInfo info;
  std::uint32_t vendor_id = 0;
  DriverFacts facts{};
  std::size_t twins = 1;  ///< Adapters of this model and driver on the machine, itself included
};

struct Feature {
  std::string_view name;
  std::uint32_t id;  ///< A WGPUFeatureName
};
/// The optional features that Myriad can use.
extern const std::array<Feature, 3> optional_features;  // NOLINT(bugprone-dynamic-static-initializers)

/// By vendor and device, and then in the order in which wgpu lists the adapters of that model.
using FactsByModel = std::map<std::array<std::uint32_t, 2>, std::deque<DriverFacts>>;
FactsByModel vulkan_facts();

/// Takes over a reference. An adapter that the host has chosen is taken for the one of its model with the
/// most free memory.
Adapter describe(WGPUAdapterImpl* adapter);

/// Best first.
std::vector<Adapter> find_adapters();

Limits to_limits(const WGPULimits& limits);

}  // namespace myriad::gpu
