#include "viewer/surface.hpp"

#include <fmt/format.h>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::viewer {
namespace {

WGPUSurface create_surface(const Window& window) {
  WGPUSurfaceSourceXlibWindow source{};
  source.chain.sType = WGPUSType_SurfaceSourceXlibWindow;
  source.display = Window::x11_display();
  source.window = window.x11_window();
  WGPUSurfaceDescriptor descriptor{};
  descriptor.nextInChain = &source.chain;
  return wgpuInstanceCreateSurface(gpu::instance(), &descriptor);
}

}  // namespace

Surface::Surface(gpu::Context& context, const Window& window)
    : context_(&context), surface_(create_surface(window), wgpuSurfaceRelease) {
  WGPUSurfaceCapabilities offered{};
  wgpuSurfaceGetCapabilities(surface_.get(), context.adapter(), &offered);
  // The colours are sRGB already, so they must not be encoded again.
  for (const WGPUTextureFormat format : std::span(offered.formats, offered.formatCount))
    if (format == WGPUTextureFormat_BGRA8Unorm || format == WGPUTextureFormat_RGBA8Unorm) format_ = format;
  wgpuSurfaceCapabilitiesFreeMembers(offered);
  if (format_ == WGPUTextureFormat_Undefined) {
    throw GpuError(
        fmt::format("{} cannot draw on this display; choose another with --adapter, or use myriad run",
                    context.info().name));
  }
}

void Surface::present(const RenderOptions& size, const std::function<void(WGPURenderPassEncoder)>& record) {
  if (size.width != size_.width || size.height != size_.height) {
    WGPUSurfaceConfiguration settings{};
    settings.device = context_->device();
    settings.format = format_;
    settings.usage = WGPUTextureUsage_RenderAttachment;
    settings.width = size.width;
    settings.height = size.height;
    settings.presentMode = WGPUPresentMode_Fifo;
    context_->queue().finish();
    context_->unless_lost([&] { wgpuSurfaceConfigure(surface_.get(), &settings); });
    size_ = size;
  }
  WGPUSurfaceTexture next{};
  context_->unless_lost([&] { wgpuSurfaceGetCurrentTexture(surface_.get(), &next); });
  context_->throw_if_failed();
  // Not a Handle, which would destroy what is the surface's.
  const std::unique_ptr<WGPUTextureImpl, void (*)(WGPUTexture)> image(next.texture, wgpuTextureRelease);
  if (next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal &&
      next.status != WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal) {
    size_ = {0, 0};
    return;
  }
  const gpu::Handle<WGPUTextureViewImpl> view(wgpuTextureCreateView(image.get(), nullptr));
  WGPURenderPassColorAttachment colour{};
  colour.view = view.get();
  colour.depthSlice = WGPU_DEPTH_SLICE_UNDEFINED;
  colour.loadOp = WGPULoadOp_Clear;
  colour.storeOp = WGPUStoreOp_Store;
  WGPURenderPassDescriptor descriptor{};
  descriptor.colorAttachmentCount = 1;
  descriptor.colorAttachments = &colour;
  gpu::Handle<WGPURenderPassEncoderImpl> pass(
      wgpuCommandEncoderBeginRenderPass(context_->queue().encoder(), &descriptor));
  record(pass.get());
  wgpuRenderPassEncoderEnd(pass.get());
  pass.reset();
  context_->queue().submit();
  context_->unless_lost([&] { wgpuSurfacePresent(surface_.get()); });
}

}  // namespace myriad::viewer
