// What an encoder records outside passes.
#include "webgpu/objects.hpp"

using namespace myriad::web;

namespace {

val describe_texels(WGPUCommandEncoder encoder, const WGPUTexelCopyTextureInfo& texels) {
  encoder->need(texels.texture);
  const auto& [x, y, z] = texels.origin;
  return record({{"texture", texels.texture},
                 {"mipLevel", texels.mipLevel},
                 {"origin", record({{"x", x}, {"y", y}, {"z", z}})}});
}

}  // namespace

WGPUCommandEncoder wgpuDeviceCreateCommandEncoder(WGPUDevice device,
                                                  const WGPUCommandEncoderDescriptor* /*descriptor*/) {
  return hold<WGPUCommandEncoderImpl>(call(device->js, "createCommandEncoder"));
}

WGPUCommandBuffer wgpuCommandEncoderFinish(WGPUCommandEncoder encoder,
                                           const WGPUCommandBufferDescriptor* /*descriptor*/) {
  auto* commands = hold<WGPUCommandBufferImpl>(call(encoder->js, "finish"));
  commands->need(encoder);
  return commands;
}

void wgpuCommandEncoderClearBuffer(WGPUCommandEncoder encoder, WGPUBuffer buffer, uint64_t offset,
                                   uint64_t size) {
  encoder->need(buffer);
  call(encoder->js, "clearBuffer", buffer, offset, size);
}

void wgpuCommandEncoderCopyBufferToBuffer(WGPUCommandEncoder encoder, WGPUBuffer from, uint64_t from_offset,
                                          WGPUBuffer to, uint64_t to_offset, uint64_t size) {
  encoder->need(from);
  encoder->need(to);
  call(encoder->js, "copyBufferToBuffer", from, from_offset, to, to_offset, size);
}

void wgpuCommandEncoderCopyTextureToBuffer(WGPUCommandEncoder encoder, const WGPUTexelCopyTextureInfo* from,
                                           const WGPUTexelCopyBufferInfo* to, const WGPUExtent3D* size) {
  encoder->need(to->buffer);
  const val rows = record({{"buffer", to->buffer},
                           {"offset", to->layout.offset},
                           {"bytesPerRow", to->layout.bytesPerRow},
                           {"rowsPerImage", to->layout.rowsPerImage}});
  call(encoder->js, "copyTextureToBuffer", describe_texels(encoder, *from), rows, *size);
}

void wgpuCommandEncoderResolveQuerySet(WGPUCommandEncoder encoder, WGPUQuerySet queries, uint32_t first,
                                       uint32_t count, WGPUBuffer to, uint64_t offset) {
  encoder->need(queries);
  encoder->need(to);
  call(encoder->js, "resolveQuerySet", queries, first, count, to, offset);
}
