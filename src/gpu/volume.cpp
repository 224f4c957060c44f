#include "gpu/volume.hpp"

#include <fmt/format.h>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/texel_format.hpp"

namespace myriad::gpu {

Binding::Binding(const Volume& volume) : buffer(nullptr), bytes(0), offset(0), view(volume.view()) {}

Volume::Volume(Context& context, std::string_view label, TexelFormat format, glm::uvec3 size)
    : charge_(context.memory().charge(label, texel_bytes(format) * size.x * size.y * size.z)) {
  WGPUTextureDescriptor texture{};
  texture.label = to_view(label);
  texture.usage = WGPUTextureUsage_TextureBinding | WGPUTextureUsage_StorageBinding;
  texture.dimension = WGPUTextureDimension_3D;
  texture.size = {size.x, size.y, size.z};
  texture.format = to_webgpu(format);
  texture.mipLevelCount = 1;
  texture.sampleCount = 1;
  context.checked(fmt::format("allocating \"{}\"", label), [&] {
    texture_.reset(wgpuDeviceCreateTexture(context.device(), &texture));
    view_.reset(wgpuTextureCreateView(texture_.get(), nullptr));
  });
}

}  // namespace myriad::gpu
