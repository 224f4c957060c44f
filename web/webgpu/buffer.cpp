#include "webgpu/objects.hpp"

using namespace myriad::web;

namespace {

val view_of_bytes(std::vector<std::uint8_t>& bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data()));
}

// A lost device unmaps its buffers, and what is asked of them then would throw.
bool is_mapped(WGPUBuffer buffer) {
  return buffer->js["mapState"] == val("mapped");
}

val mapped_bytes(WGPUBuffer buffer, std::size_t offset, std::size_t size) {
  return val::global("Uint8Array").new_(call(buffer->js, "getMappedRange", offset, size));
}

}  // namespace

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor* descriptor) {
  auto* buffer = hold<WGPUBufferImpl>(
      device->create("createBuffer", record({{"label", descriptor->label},
                                             {"usage", descriptor->usage},
                                             {"size", descriptor->size},
                                             {"mappedAtCreation", descriptor->mappedAtCreation != 0}})));
  buffer->device = device;
  return buffer;
}

WGPUFuture wgpuBufferMapAsync(WGPUBuffer buffer, WGPUMapMode mode, size_t offset, size_t size,
                              WGPUBufferMapCallbackInfo when_mapped) {
  buffer->device->awaited.push_back({buffer->device->submissions,
                                     settled(call(buffer->js, "mapAsync", mode, offset, size)),
                                     buffer->shared_from_this(), when_mapped});
  return {};
}

// Unlike a native mapping, it starts as zeros whatever the buffer holds.
void* wgpuBufferGetMappedRange(WGPUBuffer buffer, size_t offset, size_t size) {
  return buffer->ranges.emplace_back(offset, std::vector<std::uint8_t>(size), true).bytes.data();
}

const void* wgpuBufferGetConstMappedRange(WGPUBuffer buffer, size_t offset, size_t size) {
  for (const WGPUBufferImpl::Range& range : buffer->ranges)
    if (range.offset == offset && range.bytes.size() == size) return range.bytes.data();
  std::vector<std::uint8_t>& copy =
      buffer->ranges.emplace_back(offset, std::vector<std::uint8_t>(size), false).bytes;
  if (is_mapped(buffer)) {
    const val mapped = mapped_bytes(buffer, offset, size);
    call(view_of_bytes(copy), "set", mapped);
  } else {
    buffer->device->report_events();
  }
  return copy.data();
}

void wgpuBufferUnmap(WGPUBuffer buffer) {
  for (WGPUBufferImpl::Range& range : buffer->ranges) {
    if (!range.written || !is_mapped(buffer)) continue;
    const val mapped = mapped_bytes(buffer, range.offset, range.bytes.size());
    call(mapped, "set", view_of_bytes(range.bytes));
  }
  buffer->ranges.clear();
  call(buffer->js, "unmap");
}
