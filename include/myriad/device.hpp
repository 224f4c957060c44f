#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "myriad/export.hpp"
#include "myriad/ranks.hpp"

struct WGPUAdapterImpl;
struct WGPUDeviceImpl;

namespace myriad {

namespace gpu {
class Context;
}

enum class AdapterKind : std::uint8_t { discrete, integrated, other, cpu };

struct Limits {
  std::uint64_t storage_binding_bytes = 0;
  std::uint64_t buffer_bytes = 0;
  std::uint32_t storage_buffers_per_stage = 0;
  std::uint32_t workgroup_memory_bytes = 0;
  std::uint32_t workgroup_invocations = 0;
  std::uint32_t workgroups_per_dimension = 0;
};

struct AdapterInfo {
  std::string name;
  std::string driver;
  std::string backend;
  AdapterKind kind = AdapterKind::other;
  std::optional<std::uint64_t> memory_bytes;  ///< Where the driver tells
  std::optional<std::uint64_t>
      free_memory_bytes;  ///< For this process, when the adapter was listed or opened
  Limits limits;
  std::vector<std::string> features;  ///< Of "timestamp-query", "shader-f16" and "subgroups"
};

/// Every adapter of this machine, best first. CUDA_VISIBLE_DEVICES, if it is set, chooses among NVIDIA's.
MYRIAD_API std::vector<AdapterInfo> list_adapters();

/// The least that DeviceOptions::max_binding_bytes may be.
inline constexpr std::uint64_t min_binding_bytes = std::uint64_t{64} * 1024;

struct DeviceOptions {
  std::string adapter{};        ///< Its index in the list, or part of its name; default: the best
  bool default_limits = false;  ///< Ask only for WebGPU's default limits, and for no optional feature
  std::optional<std::uint64_t> max_binding_bytes{};  ///< Caps every storage binding
  std::optional<std::uint64_t> max_memory_bytes{};   ///< Caps the GPU memory that the driver holds
  /// Spreads worlds over these ranks. Those of a machine take turns over its adapters of the chosen model.
  std::shared_ptr<Ranks> ranks{};
  /// Caps only what Myriad itself allocates, so it may be far less than any driver needs.
  std::optional<std::uint64_t> max_allocated_bytes{};
};

struct MemoryUse {
  std::uint64_t bytes = 0;       ///< Every buffer and texture now alive, staging included
  std::uint64_t peak_bytes = 0;  ///< The most there ever was
  std::uint64_t largest_binding_bytes = 0;
};

/// An open GPU. Copies share it, and it closes when the last copy and the last world on it are gone.
/// A device and everything on it belong to one thread at a time.
class MYRIAD_API Device {
 public:
  /// Throws an InputError for an unknown adapter, a bad cap or ranks with unlike adapters, and a GpuError if
  /// there is no adapter.
  explicit Device(const DeviceOptions& options = {});
  /// Works on a device of your own, from the wgpu-native that Myriad links, and keeps a reference to it. Its
  /// limits must be WebGPU's defaults or more. Myriad polls it, which runs your callbacks too.
  Device(WGPUAdapterImpl* adapter, WGPUDeviceImpl* device, const DeviceOptions& options = {});

  /// The adapter, with the limits and features that this device really has.
  const AdapterInfo& info() const;
  MemoryUse memory() const;

  /// Work is recorded in order and submitted in batches. This submits what is left; finish() also waits.
  void submit() const;
  void finish() const;

  /// The WGPUDevice, for your own pipelines. Call submit() before you submit work that follows Myriad's.
  WGPUDeviceImpl* handle() const;

  /// For Myriad's own layers; not a stable interface.
  const std::shared_ptr<gpu::Context>& context() const { return context_; }

 private:
  std::shared_ptr<gpu::Context> context_;
};

}  // namespace myriad
