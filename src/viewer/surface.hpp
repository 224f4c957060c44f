#pragma once

#include <functional>

#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "viewer/window.hpp"

namespace myriad::viewer {

/// The images that a window shows in turn.
class Surface {
 public:
  /// Throws a GpuError if the device cannot draw into the window.
  Surface(gpu::Context& context, const Window& window);

  WGPUTextureFormat format() const { return format_; }
  /// Records a render pass onto the next image, and shows it. Does nothing if no image is to be had just now.
  void present(const RenderOptions& size, const std::function<void(WGPURenderPassEncoder)>& record);

 private:
  gpu::Context* context_;
  std::unique_ptr<WGPUSurfaceImpl, void (*)(WGPUSurface)> surface_;
  WGPUTextureFormat format_ = WGPUTextureFormat_Undefined;
  RenderOptions size_{0, 0};
};

}  // namespace myriad::viewer
