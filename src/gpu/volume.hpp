#pragma once

#include <glm/vec3.hpp>

#include "gpu/program.hpp"

namespace myriad::gpu {

/// A block of texels, which no limit on bindings or buffers applies to. A kernel reads up to 16 volumes and
/// tables, and writes up to 4. It starts as zeros.
class Volume {
 public:
  Volume() = default;
  Volume(Context& context, std::string_view label, TexelFormat format, glm::uvec3 size);

  WGPUTextureViewImpl* view() const { return view_.get(); }

  static constexpr std::uint64_t texel_bytes(TexelFormat format) {
    if (format == TexelFormat::rgba32uint) return 16;
    return format == TexelFormat::rg32uint ? 8 : 4;
  }

 private:
  MemoryLedger::Charge charge_{nullptr, {0}};
  Handle<WGPUTextureImpl> texture_;
  Handle<WGPUTextureViewImpl> view_;
};

}  // namespace myriad::gpu
