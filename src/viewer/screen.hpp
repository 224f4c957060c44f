#pragma once

#include "gpu/buffer.hpp"
#include "viewer/surface.hpp"

struct ImDrawData;

namespace myriad::viewer {

/// Puts a picture, and Dear ImGui's frame over it, into a window.
class Screen {
 public:
  Screen(const Device& device, const Window& window);

  /// Ends the frame of Dear ImGui. The picture's view is null if there is none.
  void show(const GpuImage& picture);

 private:
  void create_pipeline();
  void upload_font();
  void upload_vertices(const ImDrawData& frame);
  gpu::Handle<WGPUBindGroupImpl> bind(WGPUTextureView image) const;

  gpu::Context* context_;
  Surface surface_;
  gpu::Handle<WGPURenderPipelineImpl> pipeline_;
  std::unique_ptr<WGPUSamplerImpl, void (*)(WGPUSampler)> sampler_;
  gpu::Handle<WGPUTextureImpl> font_;
  gpu::Handle<WGPUTextureViewImpl> font_view_;
  gpu::Buffer vertices_;
};

}  // namespace myriad::viewer
