#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/crew.hpp"
#include "gpu/adapter.hpp"
#include "gpu/memory.hpp"
#include "gpu/shader.hpp"
#include "myriad/export.hpp"
#include "ranks/post.hpp"

namespace myriad::gpu {

class Buffer;
class FaultLog;
class Kernel;
class Queue;

/// An open device. It outlives everything made on it.
class MYRIAD_INTERNAL_API Context {
 public:
  explicit Context(const DeviceOptions& options);
  /// On a device that is open already.
  Context(const DeviceOptions& options, Adapter adapter, Handle<WGPUDeviceImpl> device);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  const AdapterInfo& info() const { return adapter_.info; }
  std::uint64_t max_binding_bytes() const { return adapter_.info.limits.storage_binding_bytes; }
  bool has_feature(std::string_view name) const;
  /// What the subgroup paths are compiled for: 0 unless there is one fixed size of at most 32.
  std::uint32_t subgroup_size() const;
  std::uint64_t resident_threads() const { return adapter_.facts.resident_threads; }
  /// An H200 with 80 GiB free has refused a texture of just over 4 GiB.
  std::uint64_t max_texture_bytes() const {
    return std::min<std::uint64_t>(adapter_.facts.largest_allocation, 0xFFE00000U);
  }
  WGPUAdapterImpl* adapter() const { return adapter_.handle.get(); }
  WGPUDeviceImpl* device() const { return device_.get(); }
  MemoryLedger& memory() { return memory_; }
  Queue& queue() { return *queue_; }
  FaultLog& faults() { return *faults_; }
  const ranks::Communicator& communicator() const { return communicator_; }
  ranks::Post& post() { return post_; }
  /// For what other ranks wait for. One rank alone has no helpers in it.
  base::Crew& crew() { return crew_; }
  static constexpr std::size_t most_crew_threads = 8;
  /// What this rank's pages may take of the machine's memory.
  double host_bytes() const;

  /// Compiled on first use.
  const Kernel& kernel(const Shader& shader);

  /// A buffer that holds these bytes. Recent ones are shared, since an upload stalls the GPU between
  /// dispatches.
  std::shared_ptr<const Buffer> constants(std::span<const std::byte> bytes);

  /// Runs WebGPU calls, and turns what they report into a GpuError that begins with `doing`.
  void checked(std::string_view doing, const std::function<void()>& calls) const;

  /// Makes one of the calls in which wgpu cannot report that the device is lost, and notes if it is.
  void unless_lost(const std::function<void()>& call);
  /// Runs the callbacks of what has finished. With `waits`, that is all up to `submission`, or else all.
  void poll(bool waits, const std::uint64_t* submission = nullptr);

  /// Marks the device as unusable. Only the first cause is kept.
  void fail(const std::string& cause);
  void throw_if_failed() const;

 private:
  void open_device(bool default_limits);
  void start(const DeviceOptions& options);

  std::string failure_;
  bool is_lost_ = false;
  ranks::Communicator communicator_;
  ranks::Post post_{communicator_};
  base::Crew crew_;
  Adapter adapter_;
  Handle<WGPUDeviceImpl> device_;
  MemoryLedger memory_;
  std::map<Shader, std::unique_ptr<Kernel>> kernels_;
  std::map<std::string, std::shared_ptr<const Buffer>> constants_;
  std::unique_ptr<FaultLog> faults_;
  std::unique_ptr<Queue> queue_;
};

}  // namespace myriad::gpu
