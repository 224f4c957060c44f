#include "gpu/memory.hpp"

#include <unistd.h>

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "myriad/error.hpp"

namespace myriad::gpu {

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

double host_memory_bytes() {
  return 0.9 * static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

MemoryLedger::Charge MemoryLedger::charge(std::string_view label, std::uint64_t bytes) {
  if (bytes > available()) {
    throw GpuError(fmt::format("out of GPU memory: \"{}\" needs {}, and {} of {} is left", label,
                               format_bytes(static_cast<double>(bytes)),
                               format_bytes(static_cast<double>(available())),
                               format_bytes(static_cast<double>(budget_))));
  }
  use_.bytes += bytes;
  use_.peak_bytes = std::max(use_.peak_bytes, use_.bytes);
  return {this, Refund{bytes}};
}

void MemoryLedger::note_binding(std::uint64_t bytes) {
  use_.largest_binding_bytes = std::max(use_.largest_binding_bytes, bytes);
}

}  // namespace myriad::gpu
