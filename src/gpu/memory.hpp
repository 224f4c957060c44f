#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "myriad/device.hpp"

namespace myriad::gpu {

/// Such as "1.5 GiB".
std::string format_bytes(double bytes);

/// What of the machine's memory pages may take.
double host_memory_bytes();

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

  explicit MemoryLedger(std::uint64_t budget) : budget_(budget) {}

  Charge charge(std::string_view label, std::uint64_t bytes);
  void note_binding(std::uint64_t bytes);

  const MemoryUse& use() const { return use_; }
  std::uint64_t available() const { return budget_ - use_.bytes; }

 private:
  std::uint64_t budget_;
  MemoryUse use_;
};

}  // namespace myriad::gpu
