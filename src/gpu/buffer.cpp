#include "gpu/buffer.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"

namespace myriad::gpu {
namespace {

WGPUBufferUsage to_usage(BufferUse use) {
  const WGPUBufferUsage shader = WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Vertex |
                                 WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;
  switch (use) {
    case BufferUse::indirect:
      return shader | WGPUBufferUsage_Indirect;
    case BufferUse::upload:
      return WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc;
    case BufferUse::download:
      return WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst;
    case BufferUse::queries:
      return WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc;
    default:
      return shader;
  }
}

}  // namespace

Buffer::Buffer(Context& context, std::string_view label, std::uint64_t bytes, BufferUse use)
    : bytes_((std::max<std::uint64_t>(bytes, 1) + 15) / 16 * 16),
      charge_(context.memory().charge(label, bytes_)) {
  WGPUBufferDescriptor descriptor{};
  descriptor.label = to_view(label);
  descriptor.usage = to_usage(use);
  descriptor.size = bytes_;
  descriptor.mappedAtCreation = use == BufferUse::upload ? 1 : 0;
  context.checked(fmt::format("allocating {} for \"{}\"", format_bytes(static_cast<double>(bytes_)), label),
                  [&] { handle_.reset(wgpuDeviceCreateBuffer(context.device(), &descriptor)); });
}

void Buffer::reserve(Context& context, std::string_view label, std::uint64_t bytes, BufferUse use) {
  if (handle_ && bytes_ >= bytes) return;
  *this = {};
  *this = Buffer(context, label, bytes, use);
}

}  // namespace myriad::gpu
