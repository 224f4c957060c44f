#include "webgpu/values.hpp"

#include <fmt/format.h>

#include "myriad/error.hpp"

namespace myriad::web {
namespace {

// `names` are those of consecutive values from `first` on. What comes before stands for undefined.
template <class Enum>
val name_of(Enum value, Enum first, std::initializer_list<const char*> names) {
  if (value < first) return val::undefined();
  const auto index = static_cast<std::size_t>(value - first);
  if (index < names.size()) return val(std::span(names)[index]);
  throw GpuError(fmt::format("the browser build cannot name value {} of the WebGPU enum that has \"{}\"",
                             static_cast<int>(value), *names.begin()));
}

}  // namespace

val to_js(WGPUAddressMode mode) {
  return name_of(mode, WGPUAddressMode_ClampToEdge, {"clamp-to-edge", "repeat", "mirror-repeat"});
}
val to_js(WGPUBlendFactor factor) {
  return name_of(factor, WGPUBlendFactor_Zero,
                 {"zero", "one", "src", "one-minus-src", "src-alpha", "one-minus-src-alpha", "dst",
                  "one-minus-dst", "dst-alpha", "one-minus-dst-alpha"});
}
val to_js(WGPUBlendOperation operation) {
  return name_of(operation, WGPUBlendOperation_Add, {"add", "subtract", "reverse-subtract", "min", "max"});
}
val to_js(WGPUBufferBindingType type) {
  return name_of(type, WGPUBufferBindingType_Uniform, {"uniform", "storage", "read-only-storage"});
}
val to_js(WGPUCompareFunction function) {
  return name_of(function, WGPUCompareFunction_Never,
                 {"never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"});
}
val to_js(WGPUCullMode mode) {
  return name_of(mode, WGPUCullMode_None, {"none", "front", "back"});
}
val to_js(WGPUFilterMode mode) {
  return name_of(mode, WGPUFilterMode_Nearest, {"nearest", "linear"});
}
val to_js(WGPULoadOp operation) {
  return name_of(operation, WGPULoadOp_Load, {"load", "clear"});
}
val to_js(WGPUPrimitiveTopology topology) {
  return name_of(topology, WGPUPrimitiveTopology_PointList,
                 {"point-list", "line-list", "line-strip", "triangle-list", "triangle-strip"});
}
val to_js(WGPUSamplerBindingType type) {
  return name_of(type, WGPUSamplerBindingType_Filtering, {"filtering", "non-filtering", "comparison"});
}
val to_js(WGPUStorageTextureAccess access) {
  return name_of(access, WGPUStorageTextureAccess_WriteOnly, {"write-only", "read-only", "read-write"});
}
val to_js(WGPUStoreOp operation) {
  return name_of(operation, WGPUStoreOp_Store, {"store", "discard"});
}
val to_js(WGPUTextureDimension dimension) {
  return name_of(dimension, WGPUTextureDimension_1D, {"1d", "2d", "3d"});
}
val to_js(WGPUTextureFormat format) {
  return name_of(format, WGPUTextureFormat_R8Unorm,
                 {"r8unorm",
                  "r8snorm",
                  "r8uint",
                  "r8sint",
                  "r16uint",
                  "r16sint",
                  "r16float",
                  "rg8unorm",
                  "rg8snorm",
                  "rg8uint",
                  "rg8sint",
                  "r32float",
                  "r32uint",
                  "r32sint",
                  "rg16uint",
                  "rg16sint",
                  "rg16float",
                  "rgba8unorm",
                  "rgba8unorm-srgb",
                  "rgba8snorm",
                  "rgba8uint",
                  "rgba8sint",
                  "bgra8unorm",
                  "bgra8unorm-srgb",
                  "rgb10a2uint",
                  "rgb10a2unorm",
                  "rg11b10ufloat",
                  "rgb9e5ufloat",
                  "rg32float",
                  "rg32uint",
                  "rg32sint",
                  "rgba16uint",
                  "rgba16sint",
                  "rgba16float",
                  "rgba32float",
                  "rgba32uint",
                  "rgba32sint",
                  "stencil8",
                  "depth16unorm",
                  "depth24plus",
                  "depth24plus-stencil8",
                  "depth32float"});
}
val to_js(WGPUTextureSampleType type) {
  return name_of(type, WGPUTextureSampleType_Float, {"float", "unfilterable-float", "depth", "sint", "uint"});
}
val to_js(WGPUTextureViewDimension dimension) {
  return name_of(dimension, WGPUTextureViewDimension_1D,
                 {"1d", "2d", "2d-array", "cube", "cube-array", "3d"});
}

val to_js(WGPUStringView text) {
  if (text.data == nullptr) return val::undefined();
  return val(text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length));
}

val to_js(const WGPUExtent3D& extent) {
  return record({{"width", extent.width},
                 {"height", extent.height},
                 {"depthOrArrayLayers", extent.depthOrArrayLayers}});
}

}  // namespace myriad::web
