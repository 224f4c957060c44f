#include "gpu/kernel.hpp"

#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"

namespace myriad::gpu {

Kernel::Kernel(Context& context, const Shader& shader, const ShaderFiles& files)
    : program_(context, shader, Program::Kind::compute, files), workgroup_size_(shader.workgroup_size) {
  WGPUComputePipelineDescriptor descriptor{};
  descriptor.layout = program_.layout();
  descriptor.compute.module = program_.module();
  descriptor.compute.entryPoint = to_view("main");
  context.checked("compiling " + program_.name(),
                  [&] { pipeline_.reset(wgpuDeviceCreateComputePipeline(context.device(), &descriptor)); });
}

Dispatch Kernel::over(std::uint64_t items, const Bindings& bindings) const {
  return over(items, bindings, program_.bind(bindings));
}

Dispatch Kernel::over(std::uint64_t items, const Bindings& bindings,
                      std::shared_ptr<WGPUBindGroupImpl> group) const {
  constexpr std::uint64_t max_groups_per_dimension = 65535;
  const std::uint64_t groups = divide_rounding_up(items, workgroup_size_);
  const std::uint64_t rows = std::max<std::uint64_t>(1, divide_rounding_up(groups, max_groups_per_dimension));
  return {.pipeline = pipeline_.get(),
          .bindings = std::move(group),
          .dynamic_offsets = program_.dynamic_offsets(bindings),
          .groups_x = static_cast<std::uint32_t>(divide_rounding_up(groups, rows)),
          .groups_y = static_cast<std::uint32_t>(rows),
          .items = items};
}

}  // namespace myriad::gpu
