#pragma once

#include <array>

#include "gpu/api.hpp"
#include "gpu/shader.hpp"

namespace myriad::gpu {

inline WGPUTextureFormat to_webgpu(TexelFormat format) {
  constexpr std::array formats{WGPUTextureFormat_R32Float, WGPUTextureFormat_R32Uint,
                               WGPUTextureFormat_RG32Uint, WGPUTextureFormat_RGBA32Uint};
  return formats.at(static_cast<std::size_t>(format));
}

}  // namespace myriad::gpu
