#include "gpu/memory.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <bit>

#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

constexpr std::uint64_t mebibyte = 1U << 20U;
// From this size an allocation has memory of its own. Smaller ones are rounded up to a power of two, and cut
// from blocks that are twice the largest so far.
constexpr std::uint64_t least_dedicated = 32 * mebibyte;
constexpr std::uint64_t first_block = 8 * mebibyte;
// So no budget below the second of these can be kept, and up to the first a plan may have it all.
constexpr std::uint64_t least_planned = 16 * mebibyte;
constexpr std::uint64_t least_held = 64 * mebibyte;

}  // namespace

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.4g} {}", bytes, units.at(unit));
}

MemoryLedger::Allocator MemoryLedger::Allocator::with(std::uint64_t bytes) const {
  if (bytes >= least_dedicated) return {dedicated + bytes, pooled, block};
  return {dedicated, pooled + std::bit_ceil(bytes), std::max(block, 2 * std::bit_ceil(bytes))};
}

void MemoryLedger::Allocator::free(std::uint64_t bytes) {
  bytes >= least_dedicated ? dedicated -= bytes : pooled -= std::bit_ceil(bytes);
}

std::uint64_t MemoryLedger::Allocator::held() const {
  const std::uint64_t size = std::max(block, first_block);
  return dedicated + first_block + (pooled + size - 1) / size * size;
}

MemoryLedger MemoryLedger::of_device(std::uint64_t budget) {
  MemoryLedger ledger(budget);
  const std::uint64_t slack = std::min(budget / 5 * 2, 128 * mebibyte + budget / 32);
  ledger.planned_ = std::max(budget - slack, std::min(budget, least_planned));
  ledger.most_held_ = std::max(budget, least_held);
  return ledger;
}

void MemoryLedger::refund(std::uint64_t bytes) {
  use_.bytes -= bytes;
  allocator_.free(bytes);
}

MemoryLedger::Charge MemoryLedger::charge(std::string_view label, std::uint64_t bytes) {
  if (bytes > left() || allocator_.with(bytes).held() > most_held_) {
    throw GpuError(fmt::format("out of GPU memory: \"{}\" needs {}, and {} of {} is left{}", label,
                               format_bytes(static_cast<double>(bytes)),
                               format_bytes(static_cast<double>(left())),
                               format_bytes(static_cast<double>(budget_)),
                               bytes > left() ? "" : ", which the driver's rounding takes"));
  }
  allocator_ = allocator_.with(bytes);
  use_.bytes += bytes;
  use_.peak_bytes = std::max(use_.peak_bytes, use_.bytes);
  return {this, Refund{bytes}};
}

void MemoryLedger::note_binding(std::uint64_t bytes) {
  use_.largest_binding_bytes = std::max(use_.largest_binding_bytes, bytes);
}

}  // namespace myriad::gpu
