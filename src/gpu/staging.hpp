#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "gpu/buffer.hpp"

namespace myriad::gpu {

/// Mappable buffers that take turns: the host uses one while the GPU copies to or from the others.
class StagingRing {
 public:
  static constexpr std::size_t slot_count = 3;

  using Delivery = std::function<void(std::span<const std::byte>)>;
  struct Room {
    WGPUBufferImpl* buffer;
    std::uint64_t offset;
  };

  StagingRing(Context& context, BufferUse direction) : context_(&context), direction_(direction) {}

  /// Both may submit the queue, and wait if every slot is in flight. A slot has at least `slot_bytes`.
  Room put(std::uint64_t bytes, std::uint64_t slot_bytes, const std::function<void(std::byte*)>& fill);
  Room expect(std::uint64_t bytes, std::uint64_t slot_bytes, Delivery delivery);

  void before_submit();
  void after_submit(std::uint64_t submission);

  /// Waits for the oldest slot in flight and makes its deliveries. False if there was none.
  bool retire_oldest();

 private:
  enum class Mapping : std::uint8_t { not_asked, asked, done, failed };
  struct Parcel {
    std::uint64_t offset;
    std::uint64_t bytes;
    Delivery delivery;
  };
  struct Slot {
    Mapping mapping = Mapping::not_asked;  // Outlives the buffer, whose release may call back.
    Buffer buffer;
    std::uint64_t used = 0;
    std::uint64_t submission = 0;
    std::vector<Parcel> parcels;
  };

  Room reserve(std::uint64_t bytes, std::uint64_t slot_bytes);
  void retire(Slot& slot);

  Context* context_;
  BufferUse direction_;
  std::array<Slot, slot_count> slots_;
  std::size_t next_ = 0;
  Slot* open_ = nullptr;
};

}  // namespace myriad::gpu
