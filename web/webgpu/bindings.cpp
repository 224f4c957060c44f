#include "webgpu/objects.hpp"

using namespace myriad::web;

namespace {

val describe_slot(const WGPUBindGroupLayoutEntry& entry) {
  val slot = record({{"binding", entry.binding}, {"visibility", entry.visibility}});
  if (entry.buffer.type != WGPUBufferBindingType_BindingNotUsed) {
    slot.set("buffer",
             record({{"type", entry.buffer.type}, {"hasDynamicOffset", entry.buffer.hasDynamicOffset != 0}}));
  }
  if (entry.sampler.type != WGPUSamplerBindingType_BindingNotUsed)
    slot.set("sampler", record({{"type", entry.sampler.type}}));
  if (entry.texture.sampleType != WGPUTextureSampleType_BindingNotUsed) {
    slot.set("texture", record({{"sampleType", entry.texture.sampleType},
                                {"viewDimension", entry.texture.viewDimension},
                                {"multisampled", entry.texture.multisampled != 0}}));
  }
  if (entry.storageTexture.access != WGPUStorageTextureAccess_BindingNotUsed) {
    slot.set("storageTexture", record({{"access", entry.storageTexture.access},
                                       {"format", entry.storageTexture.format},
                                       {"viewDimension", entry.storageTexture.viewDimension}}));
  }
  return slot;
}

val describe_resource(const WGPUBindGroupEntry& entry) {
  if (entry.buffer != nullptr)
    return record({{"buffer", entry.buffer}, {"offset", entry.offset}, {"size", entry.size}});
  return entry.sampler != nullptr ? to_js(entry.sampler) : to_js(entry.textureView);
}

}  // namespace

WGPUBindGroupLayout wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                                    const WGPUBindGroupLayoutDescriptor* descriptor) {
  const val entries = list(std::span(descriptor->entries, descriptor->entryCount), describe_slot);
  return hold<WGPUBindGroupLayoutImpl>(
      device->create("createBindGroupLayout", record({{"entries", entries}})));
}

WGPUPipelineLayout wgpuDeviceCreatePipelineLayout(WGPUDevice device,
                                                  const WGPUPipelineLayoutDescriptor* descriptor) {
  const val groups =
      list(std::span(descriptor->bindGroupLayouts, descriptor->bindGroupLayoutCount), std::identity());
  return hold<WGPUPipelineLayoutImpl>(
      device->create("createPipelineLayout", record({{"bindGroupLayouts", groups}})));
}

WGPUBindGroup wgpuDeviceCreateBindGroup(WGPUDevice device, const WGPUBindGroupDescriptor* descriptor) {
  const std::span entries(descriptor->entries, descriptor->entryCount);
  const val resources = list(entries, [](const WGPUBindGroupEntry& entry) {
    return record({{"binding", entry.binding}, {"resource", describe_resource(entry)}});
  });
  auto* group = hold<WGPUBindGroupImpl>(
      call(device->js, "createBindGroup", record({{"layout", descriptor->layout}, {"entries", resources}})));
  for (const WGPUBindGroupEntry& entry : entries) {
    group->need(entry.buffer);
    group->need(entry.textureView);
  }
  return group;
}
