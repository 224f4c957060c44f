#include "gpu/program.hpp"

#include <format>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

WGPUBufferBindingType to_binding_type(Access access) {
  if (access == Access::uniform) return WGPUBufferBindingType_Uniform;
  return access == Access::read ? WGPUBufferBindingType_ReadOnlyStorage : WGPUBufferBindingType_Storage;
}

}  // namespace

Bindings operator+(Bindings left, const Bindings& right) {
  left.insert(right.begin(), right.end());
  return left;
}

Program::Program(Context& context, std::string name, const ShaderText& text, Kind kind)
    : context_(&context), name_(std::move(name)), slots_(text.slots) {
  WGPUShaderSourceWGSL source{};
  source.chain.sType = WGPUSType_ShaderSourceWGSL;
  source.code = to_view(text.wgsl);
  WGPUShaderModuleDescriptor module{};
  module.nextInChain = &source.chain;
  module.label = to_view(name_);

  std::vector<WGPUBindGroupLayoutEntry> entries(slots_.size());
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    entries[index].binding = index;
    entries[index].visibility =
        kind == Kind::compute ? WGPUShaderStage_Compute : WGPUShaderStage_Vertex | WGPUShaderStage_Fragment;
    entries[index].buffer.type = to_binding_type(slots_[index].access);
  }
  WGPUBindGroupLayoutDescriptor group{};
  group.entryCount = entries.size();
  group.entries = entries.data();

  context.checked("compiling " + name_, [&] {
    module_.reset(wgpuDeviceCreateShaderModule(context.device(), &module));
    group_layout_.reset(wgpuDeviceCreateBindGroupLayout(context.device(), &group));
    WGPUBindGroupLayout only_group = group_layout_.get();
    WGPUPipelineLayoutDescriptor layout{};
    layout.bindGroupLayoutCount = 1;
    layout.bindGroupLayouts = &only_group;
    layout_.reset(wgpuDeviceCreatePipelineLayout(context.device(), &layout));
  });
}

Handle<WGPUBindGroupImpl> Program::bind(const Bindings& bindings) const {
  std::vector<WGPUBindGroupEntry> entries(slots_.size());
  for (std::uint32_t index = 0; index < entries.size(); ++index) {
    const ShaderSlot& slot = slots_[index];
    const auto found = bindings.find(slot.name);
    if (found == bindings.end() || found->second.buffer == nullptr || found->second.bytes == 0) {
      throw GpuError(std::format("{}: nothing is bound to \"{}\"", name_, slot.name));
    }
    const Binding& binding = found->second;
    if (slot.access != Access::uniform) {
      if (binding.bytes > context_->max_binding_bytes()) {
        throw GpuError(std::format("{}: \"{}\" has {} bytes, and a binding may have {}", name_, slot.name,
                                   binding.bytes, context_->max_binding_bytes()));
      }
      context_->memory().note_binding(binding.bytes);
    }
    entries[index].binding = index;
    entries[index].buffer = binding.buffer;
    entries[index].size = binding.bytes;
  }
  WGPUBindGroupDescriptor descriptor{};
  descriptor.layout = group_layout_.get();
  descriptor.entryCount = entries.size();
  descriptor.entries = entries.data();
  Handle<WGPUBindGroupImpl> group;
  context_->checked("binding " + name_,
                    [&] { group.reset(wgpuDeviceCreateBindGroup(context_->device(), &descriptor)); });
  return group;
}

}  // namespace myriad::gpu
