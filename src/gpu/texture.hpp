#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "gpu/program.hpp"

namespace myriad::gpu {

/// A rectangle of pixels that starts as zeros.
class Texture {
 public:
  enum class Format : std::uint8_t {
    colour,  ///< rgba8unorm
    depth,
    plane,  ///< Two words a pixel, which shaders bind as `var<plane>` or `var<plane, write>`
  };

  Texture() = default;
  Texture(Context& context, Format format, glm::uvec2 size);

  glm::uvec2 size() const { return size_; }
  WGPUTextureImpl* handle() const { return texture_.get(); }
  WGPUTextureViewImpl* view() const { return view_.get(); }

  /// Waits for the pixels, in rows from the top. Depths cannot be read.
  std::vector<std::uint8_t> read(glm::uvec2 corner, glm::uvec2 size) const;
  std::vector<std::uint8_t> read() const { return read({0, 0}, size_); }

 private:
  Context* context_ = nullptr;
  glm::uvec2 size_{0};
  std::uint64_t pixel_bytes_ = 0;
  MemoryLedger::Charge charge_{nullptr, {0}};
  Handle<WGPUTextureImpl> texture_;
  Handle<WGPUTextureViewImpl> view_;
};

}  // namespace myriad::gpu
