// What the core asks of src/platform.
#include <emscripten/heap.h>

#include "platform/memory.hpp"
#include "platform/signals.hpp"

namespace myriad::platform {

std::uint64_t host_memory_bytes() {
  return emscripten_get_heap_max();
}

std::optional<GraphicsMemory> graphics_memory(const std::string& /*name*/) {
  return std::nullopt;
}

// A browser reports a lost device, and aborts nothing.
bool survives_abort(const std::function<void()>& call) {
  call();
  return true;
}

}  // namespace myriad::platform
