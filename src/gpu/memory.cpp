#include "gpu/memory.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;
constexpr std::uint64_t least_plan = 16 * mebibyte;

}  // namespace

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

std::uint64_t MemoryLedger::least_cap(std::uint64_t driver_bytes) {
  return driver_bytes == 0 ? 0 : driver_bytes + 2 * least_plan;
}

// wgpu rounds an allocation below 32 MiB up to a power of two, and cuts it from a block of up to 64 MiB.
MemoryLedger::MemoryLedger(std::uint64_t cap, std::uint64_t driver_bytes, std::uint64_t most_allocated) {
  const std::uint64_t room = cap - driver_bytes;
  const std::uint64_t waste = std::min(room / 2, std::max(160 * mebibyte, room / 32));
  budget_ = std::min(room, most_allocated);
  planned_ = std::max(room - waste, std::min(room, least_plan));
}

std::uint64_t MemoryLedger::available(std::uint64_t more_driver_bytes) const {
  const std::uint64_t planned = std::min(planned_ - std::min(planned_, more_driver_bytes), budget_);
  return planned - std::min(planned, use_.bytes);
}

MemoryLedger::Charge MemoryLedger::charge(std::string_view label, std::uint64_t bytes) {
  if (bytes > left()) {
    throw GpuError(fmt::format("out of GPU memory: \"{}\" needs {}, and {} of {} is left", label,
                               format_bytes(static_cast<double>(bytes)),
                               format_bytes(static_cast<double>(left())),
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
