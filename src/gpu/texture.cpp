#include "gpu/texture.hpp"

#include <algorithm>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {

Binding::Binding(const Texture& plane) : buffer(nullptr), bytes(0), offset(0), view(plane.view()) {}

Texture::Texture(Context& context, Format format, glm::uvec2 size)
    : context_(&context),
      size_(size),
      pixel_bytes_(format == Format::plane ? 8 : 4),
      charge_(context.memory().charge("picture", pixel_bytes_ * size.x * size.y)) {
  WGPUTextureDescriptor descriptor{};
  descriptor.usage = WGPUTextureUsage_RenderAttachment;
  descriptor.format = WGPUTextureFormat_Depth32Float;
  if (format != Format::depth) {
    descriptor.usage |= WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc;
    descriptor.format = WGPUTextureFormat_RGBA8Unorm;
  }
  if (format == Format::plane) {
    descriptor.usage |= WGPUTextureUsage_StorageBinding;
    descriptor.format = WGPUTextureFormat_RG32Uint;
  }
  descriptor.dimension = WGPUTextureDimension_2D;
  descriptor.size = {size.x, size.y, 1};
  descriptor.mipLevelCount = 1;
  descriptor.sampleCount = 1;
  context.checked("allocating a picture", [&] {
    texture_.reset(wgpuDeviceCreateTexture(context.device(), &descriptor));
    view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
  });
}

std::vector<std::uint8_t> Texture::read(glm::uvec2 corner, glm::uvec2 size) const {
  Queue& queue = context_->queue();
  const std::uint64_t row_bytes = size.x * pixel_bytes_;
  const std::uint64_t stride = divide_rounding_up(row_bytes, 256) * 256;  // A copy pads its rows.
  const auto rows_at_once =
      static_cast<std::uint32_t>(std::clamp<std::uint64_t>(queue.block_bytes() / stride, 1, size.y));
  const Buffer rows(*context_, "rows of a picture", stride * rows_at_once);
  std::vector<Readback> blocks;
  for (std::uint32_t done = 0; done < size.y; done += rows_at_once) {
    WGPUTexelCopyTextureInfo source{};
    source.texture = texture_.get();
    source.origin = {corner.x, corner.y + done, 0};
    source.aspect = WGPUTextureAspect_All;
    const WGPUExtent3D extent{size.x, std::min(rows_at_once, size.y - done), 1};
    WGPUTexelCopyBufferInfo destination{};
    destination.buffer = rows.handle();
    destination.layout.bytesPerRow = static_cast<std::uint32_t>(stride);
    destination.layout.rowsPerImage = extent.height;
    wgpuCommandEncoderCopyTextureToBuffer(queue.encoder(), &source, &destination, &extent);
    blocks.push_back(queue.read(rows, 0, stride * extent.height));
  }
  std::vector<std::uint8_t> pixels;
  pixels.reserve(row_bytes * size.y);
  for (const Readback& block : blocks) {
    const std::vector<std::uint8_t> padded = block.items<std::uint8_t>();
    for (std::uint64_t first = 0; first < padded.size(); first += stride)
      std::ranges::copy(std::span(padded).subspan(first, row_bytes), std::back_inserter(pixels));
  }
  return pixels;
}

}  // namespace myriad::gpu
