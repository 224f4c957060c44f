#pragma once
// What the handles of webgpu.h point to in a browser.

#include <cstddef>
#include <deque>
#include <memory>
#include <vector>

#include "webgpu/values.hpp"

namespace myriad::web {

/// A JavaScript object that lives while its handle does, or anything that may yet use it. Buffers and
/// textures are destroyed then, since the garbage collector does not see how much of the GPU's memory they
/// hold.
struct Object : std::enable_shared_from_this<Object> {
  void need(Object* other) {
    if (other != nullptr) needed.push_back(other->shared_from_this());
  }

  val js;
  std::shared_ptr<Object> handle;  ///< Itself, until it is released
  std::vector<std::shared_ptr<Object>> needed;
};

struct Destroyable : Object {
  Destroyable() = default;
  Destroyable(const Destroyable&) = delete;
  Destroyable& operator=(const Destroyable&) = delete;
  ~Destroyable() { js.call<void>("destroy"); }
};

template <class Kind>
Kind* hold(const val& js) {
  const auto object = std::make_shared<Kind>();
  object->js = js;
  object->handle = object;
  return object.get();
}

/// What settles once the GPU has finished a submission, or has mapped a buffer after it.
struct Awaited {
  std::uint64_t submission = 0;
  val settling;
  std::shared_ptr<Object> buffer{};
  WGPUBufferMapCallbackInfo when_mapped{};
};

}  // namespace myriad::web

struct WGPUDeviceImpl : myriad::web::Destroyable {
  /// Calls a method that allocates or compiles, and waits for its verdict, which goes to the error scope.
  /// Waiting for that of every call would stall each frame many times, so other errors arrive uncaptured.
  emscripten::val create(const char* method, const emscripten::val& descriptor);
  /// Calls back with the loss of the device, and with the errors that have arrived.
  void report_events();

  emscripten::val losses = emscripten::val::array();
  emscripten::val errors = emscripten::val::array();
  WGPUDeviceLostCallbackInfo when_lost{};
  WGPUUncapturedErrorCallbackInfo on_error{};
  std::vector<std::string> scopes;  ///< The error that each has caught
  std::uint64_t submissions = 0;
  std::deque<myriad::web::Awaited> awaited;
};

struct WGPUBufferImpl : myriad::web::Destroyable {
  WGPUDeviceImpl* device = nullptr;
  /// WebAssembly cannot address a mapping, so it works on a copy, which lasts until the buffer is unmapped.
  struct Range {
    std::size_t offset;
    std::vector<std::uint8_t> bytes;
    bool written;
  };
  std::deque<Range> ranges;
};

struct WGPUQueueImpl : myriad::web::Object {
  WGPUDeviceImpl* device = nullptr;
};

namespace myriad::web {
struct Pass : Object {
  Object* encoder = nullptr;
};
}  // namespace myriad::web

struct WGPUAdapterImpl : myriad::web::Object {};
struct WGPUBindGroupImpl : myriad::web::Object {};
struct WGPUBindGroupLayoutImpl : myriad::web::Object {};
struct WGPUCommandBufferImpl : myriad::web::Object {};
struct WGPUCommandEncoderImpl : myriad::web::Object {};
struct WGPUComputePassEncoderImpl : myriad::web::Pass {};
struct WGPUComputePipelineImpl : myriad::web::Object {};
struct WGPUInstanceImpl : myriad::web::Object {};
struct WGPUPipelineLayoutImpl : myriad::web::Object {};
struct WGPUQuerySetImpl : myriad::web::Destroyable {};
struct WGPURenderPassEncoderImpl : myriad::web::Pass {};
struct WGPURenderPipelineImpl : myriad::web::Object {};
struct WGPUSamplerImpl : myriad::web::Object {};
struct WGPUShaderModuleImpl : myriad::web::Object {};
struct WGPUTextureImpl : myriad::web::Destroyable {};
struct WGPUTextureViewImpl : myriad::web::Object {};
