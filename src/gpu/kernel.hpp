#pragma once

#include <cstdint>

#include "gpu/pacer.hpp"
#include "gpu/program.hpp"

namespace myriad::gpu {

/// A kernel with its buffers and its size, ready to be queued any number of times.
struct Dispatch {
  WGPUComputePipelineImpl* pipeline = nullptr;
  std::shared_ptr<KernelCost> cost;
  std::shared_ptr<WGPUBindGroupImpl> bindings;
  std::vector<std::uint32_t> dynamic_offsets;
  std::uint32_t workgroup_size = 1;
  std::uint32_t groups_x = 0;
  std::uint32_t groups_y = 0;
  std::uint64_t items = 0;
  std::optional<Binding> indirect{};  ///< Holds the workgroups, if only the GPU knows them

  /// The same for another number of items.
  Dispatch resized(std::uint64_t count) const;
};

/// A compute shader whose entry point is `main`.
class Kernel {
 public:
  Kernel(Context& context, const Shader& shader, const ShaderFiles& files = embedded_shaders());

  /// At least one invocation per item. Workgroups past the limit of one dimension fold into a second,
  /// which "gpu/dispatch.wgsl" undoes.
  Dispatch over(std::uint64_t items, const Bindings& bindings) const;
  /// With a group that was made from these bindings, or from others that can share it.
  Dispatch over(std::uint64_t items, const Bindings& bindings,
                std::shared_ptr<WGPUBindGroupImpl> group) const;

  const Program& program() const { return program_; }

 private:
  Program program_;
  std::uint32_t workgroup_size_;
  Handle<WGPUComputePipelineImpl> pipeline_;
  std::shared_ptr<KernelCost> cost_ = std::make_shared<KernelCost>();
};

constexpr std::uint64_t divide_rounding_up(std::uint64_t count, std::uint64_t divisor) {
  return (count + divisor - 1) / divisor;
}

}  // namespace myriad::gpu
