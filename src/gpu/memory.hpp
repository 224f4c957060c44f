#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "myriad/device.hpp"

namespace myriad::gpu {

/// Such as "1.5 GiB".
std::string format_bytes(double bytes);

/// Counts a device's allocations, and refuses one that would pass the budget: wgpu does not survive
/// every way of running out of memory.
class MemoryLedger {
 public:
  struct Refund {
    std::uint64_t bytes;
    void operator()(MemoryLedger* ledger) const { ledger->use_.bytes -= bytes; }
  };
  /// Its bytes count for as long as it lives.
  using Charge = std::unique_ptr<MemoryLedger, Refund>;

  explicit MemoryLedger(std::uint64_t budget) : budget_(budget), planned_(budget) {}
  /// Leaves room within the `cap` for what the driver takes for itself, and for what wgpu's allocator wastes.
  MemoryLedger(std::uint64_t cap, std::uint64_t driver_bytes, std::uint64_t most_allocated);
  /// No lower cap can be kept.
  static std::uint64_t least_cap(std::uint64_t driver_bytes);

  Charge charge(std::string_view label, std::uint64_t bytes);
  void note_binding(std::uint64_t bytes);

  const MemoryUse& use() const { return use_; }
  /// What a plan may count on, however it is cut into allocations, if its kernels make the driver take more.
  std::uint64_t available(std::uint64_t more_driver_bytes = 0) const;
  /// No more than this can be had.
  std::uint64_t left() const { return budget_ - use_.bytes; }

 private:
  std::uint64_t budget_;
  std::uint64_t planned_;
  MemoryUse use_;
};

}  // namespace myriad::gpu
