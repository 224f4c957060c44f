#include "webgpu/canvas.hpp"

#include "webgpu/objects.hpp"

namespace myriad::web {

Canvas::Canvas(const Device& device, const val& element)
    : device_(device.handle()->js), element_(element), context_(call(element, "getContext", "webgpu")) {
  call(context_, "configure",
       record({{"device", device_},
               {"format", WGPUTextureFormat_RGBA8Unorm},
               {"usage", WGPUTextureUsage_CopyDst | WGPUTextureUsage_RenderAttachment}}));
}

void Canvas::show(const GpuImage& image) {
  for (const Property& side : {Property("width", image.width), Property("height", image.height)})
    if (element_[side.name] != side.value) element_.set(side.name, side.value);
  // The canvas takes its texture back as soon as anything waits, so this goes past the engine's queue.
  const val encoder = call(device_, "createCommandEncoder");
  call(encoder, "copyTextureToTexture", record({{"texture", image.texture}}),
       record({{"texture", call(context_, "getCurrentTexture")}}),
       WGPUExtent3D{image.width, image.height, 1});
  call(device_["queue"], "submit", call(val::global("Array"), "of", call(encoder, "finish")));
}

}  // namespace myriad::web
