// What macOS does not share with other POSIX systems. It needs no header of Apple's, so any system can check
// it.
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "platform/memory.hpp"
#include "platform/process.hpp"
#include "platform/shared_memory.hpp"

namespace myriad::platform {
namespace {

/// Sends a message through Objective-C's runtime, which spares the build a second language.
template <class Result, class... Arguments>
Result send_message(void* object, const char* selector, Arguments... arguments) {
  constexpr const char* runtime = "/usr/lib/libobjc.A.dylib";
  const auto name = reinterpret_cast<void* (*)(const char*)>(load_function(runtime, "sel_registerName"));
  const auto send =
      reinterpret_cast<Result (*)(void*, void*, Arguments...)>(load_function(runtime, "objc_msgSend"));
  return send(object, name(selector), arguments...);
}

}  // namespace

bool gpu_shares_host_memory() {
  return true;
}

std::shared_ptr<std::byte> share_memory(std::size_t /*bytes*/, SharedName& /*name*/) {
  return nullptr;
}

std::shared_ptr<std::byte> map_shared_memory(std::size_t /*bytes*/, const SharedName& /*name*/) {
  return nullptr;
}

std::uint64_t host_memory_bytes() {
  return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

std::uint64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

std::optional<GraphicsMemory> graphics_memory(const std::string& name) {
  void* devices = reinterpret_cast<void* (*)()>(
      load_function("/System/Library/Frameworks/Metal.framework/Metal", "MTLCopyAllDevices"))();
  std::optional<GraphicsMemory> memory;
  for (std::size_t index = 0; !memory && index < send_message<std::size_t>(devices, "count"); ++index) {
    void* device = send_message<void*>(devices, "objectAtIndex:", index);
    if (name != send_message<const char*>(send_message<void*>(device, "name"), "UTF8String")) continue;
    const auto total = send_message<std::uint64_t>(device, "recommendedMaxWorkingSetSize");
    memory = {total, total - std::min(total, send_message<std::uint64_t>(device, "currentAllocatedSize"))};
  }
  send_message<void>(devices, "release");
  return memory;
}

std::filesystem::path program_path() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t size = path.size();
  reinterpret_cast<int (*)(char*, std::uint32_t*)>(
      load_function("/usr/lib/libSystem.B.dylib", "_NSGetExecutablePath"))(path.data(), &size);
  std::error_code ignored;
  return std::filesystem::canonical(path.data(), ignored);
}

std::size_t usable_cores() {
  return sysconf(_SC_NPROCESSORS_ONLN);
}

std::string library_name(std::string_view stem) {
  return "lib" + std::string(stem) + ".dylib";
}

}  // namespace myriad::platform
