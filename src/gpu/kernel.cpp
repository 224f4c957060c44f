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
  return Dispatch{pipeline_.get(), cost_, std::move(group), program_.dynamic_offsets(bindings),
                  workgroup_size_}
      .resized(items);
}

Dispatch Dispatch::resized(std::uint64_t count) const {
  constexpr std::uint64_t max_groups_per_dimension = 65535;
  const std::uint64_t groups = divide_rounding_up(count, workgroup_size);
  const std::uint64_t rows = std::max<std::uint64_t>(1, divide_rounding_up(groups, max_groups_per_dimension));
  Dispatch sized = *this;
  sized.groups_x = static_cast<std::uint32_t>(divide_rounding_up(groups, rows));
  sized.groups_y = static_cast<std::uint32_t>(rows);
  sized.items = count;
  return sized;
}

}  // namespace myriad::gpu
