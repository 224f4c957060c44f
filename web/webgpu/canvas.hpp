#pragma once

#include <emscripten/val.h>

#include "myriad/renderer.hpp"

namespace myriad::web {

/// An HTML canvas that shows the pictures of one device.
class Canvas {
 public:
  Canvas(const Device& device, const emscripten::val& element);

  /// Takes the picture's size, and copies it on the GPU.
  void show(const GpuImage& image);
  /// A promise of the GPUDeviceLostInfo.
  emscripten::val loss() const { return device_["lost"]; }

 private:
  emscripten::val device_;
  emscripten::val element_;
  emscripten::val context_;
};

}  // namespace myriad::web
