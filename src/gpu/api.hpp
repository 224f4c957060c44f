#pragma once

// WebGPU itself. Only the source files of this folder include it.

#include <webgpu.h>
#include <wgpu.h>

#include <string>
#include <string_view>

#include "myriad/export.hpp"

namespace myriad::gpu {

/// The process has one.
MYRIAD_INTERNAL_API WGPUInstance instance();

inline WGPUStringView to_view(std::string_view text) {
  return {text.data(), text.size()};
}

inline std::string to_string(WGPUStringView view) {
  if (view.data == nullptr) return {};
  return view.length == WGPU_STRLEN ? std::string(view.data) : std::string(view.data, view.length);
}

}  // namespace myriad::gpu
