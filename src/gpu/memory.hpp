#pragma once

#include <algorithm>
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
    void operator()(MemoryLedger* ledger) const { ledger->refund(bytes); }
  };
  /// Its bytes count for as long as it lives.
  using Charge = std::unique_ptr<MemoryLedger, Refund>;

  explicit MemoryLedger(std::uint64_t budget) : budget_(budget), planned_(budget) {}
  /// Also counts what wgpu's allocator holds beyond the bytes that are asked for.
  static MemoryLedger of_device(std::uint64_t budget);

  Charge charge(std::string_view label, std::uint64_t bytes);
  void note_binding(std::uint64_t bytes);

  const MemoryUse& use() const { return use_; }
  /// What a plan may count on, however it is cut into allocations.
  std::uint64_t available() const { return planned_ - std::min(planned_, use_.bytes); }
  /// No more than this can be had.
  std::uint64_t left() const { return budget_ - use_.bytes; }

 private:
  /// wgpu's allocator under Vulkan.
  struct Allocator {
    std::uint64_t dedicated = 0;
    std::uint64_t pooled = 0;
    std::uint64_t block = 0;

    Allocator with(std::uint64_t bytes) const;
    void free(std::uint64_t bytes);
    std::uint64_t held() const;
  };

  MYRIAD_INTERNAL_API void refund(std::uint64_t bytes);

  std::uint64_t budget_;
  std::uint64_t planned_;
  std::uint64_t most_held_ = ~std::uint64_t{0};
  Allocator allocator_;
  MemoryUse use_;
};

}  // namespace myriad::gpu
