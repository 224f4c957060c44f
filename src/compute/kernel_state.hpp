#pragma once

#include "compute/interface.hpp"
#include "gpu/table.hpp"

namespace myriad::compute {

struct Kernel::State {
  static constexpr gpu::UserRole role{"fn each(item: Item)"};

  Device device;
  Wgsl source;
  KernelOptions options;
  std::uint32_t runs = 0;
  std::vector<gpu::Buffer> values{};
  gpu::Buffer windows{};
  gpu::Buffer indirect_job{};
  gpu::Buffer workgroups{};
  gpu::Table arrays{};  ///< For "compute/window_faults.wgsl"
  std::vector<gpu::Row> array_rows{};

  gpu::Context& context() const { return *device.context(); }
  gpu::Shader shader(std::span<const Parameter> parameters, std::uint32_t dimensions) const;
  static std::uint64_t window_size(std::span<const Parameter> parameters);

  void run(const Extent& extent, std::span<const Parameter> parameters);
  /// `extent` holds a word for each dimension.
  void run_indirect(const gpu::Binding& extent, std::uint64_t max_items,
                    std::span<const Parameter> parameters);

  static gpu::Shader plan_shader();

 private:
  std::uint32_t next_salt();
  gpu::Bindings bind_fault_log(std::span<const Parameter> parameters);
  void dispatch(const gpu::Kernel& kernel, std::span<const Parameter> parameters, std::uint64_t items,
                std::span<const std::uint64_t> groups);
};

}  // namespace myriad::compute
