// What the core asks of src/platform.
#include <emscripten/heap.h>

#include "platform/files.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "platform/shared_memory.hpp"
#include "platform/signals.hpp"

namespace myriad::platform {

std::shared_ptr<std::byte> share_memory(std::size_t /*bytes*/, SharedName& /*name*/) {
  return nullptr;
}

std::shared_ptr<std::byte> map_shared_memory(std::size_t /*bytes*/, const SharedName& /*name*/) {
  return nullptr;
}

std::uint64_t host_memory_bytes() {
  return emscripten_get_heap_max();
}

bool gpu_shares_host_memory() {
  return false;
}

std::optional<GraphicsMemory> graphics_memory(const std::string& /*name*/) {
  return std::nullopt;
}

std::size_t usable_cores() {
  return 1;
}

// Its files are in memory.
std::error_code sync_to_disk(const std::filesystem::path& /*file*/) {
  return {};
}

// A browser reports a lost device, and aborts nothing.
bool survives_abort(const std::function<void()>& call) {
  call();
  return true;
}

}  // namespace myriad::platform
