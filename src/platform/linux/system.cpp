// What Linux does not share with other POSIX systems.
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "platform/linux/cgroup.hpp"
#include "platform/memory.hpp"
#include "platform/process.hpp"

namespace myriad::platform {

bool gpu_shares_host_memory() {
  return true;
}

std::uint64_t host_memory_bytes() {
  static const std::uint64_t bytes = [] {
    std::ifstream memberships("/proc/self/cgroup");
    return std::min<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                                   cgroup_memory_limit(memberships, "/sys/fs/cgroup"));
  }();
  return bytes;
}

std::uint64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
}

std::optional<GraphicsMemory> graphics_memory(const std::string& /*name*/) {
  return std::nullopt;
}

std::filesystem::path program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::size_t usable_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

std::string library_name(std::string_view stem) {
  return "lib" + std::string(stem) + ".so";
}

}  // namespace myriad::platform
