#pragma once

#include <span>
#include <vector>

#include "gpu/program.hpp"
#include "gpu/staging.hpp"

namespace myriad::gpu {

/// Moves large blocks between host memory and the GPU, in the queue's order. The host's copies into and out
/// of the staging buffers run on several threads, while the GPU works on what was queued before.
class TransferQueue {
 public:
  /// How many staging buffers there may be.
  static constexpr std::uint64_t slots = 2 * StagingRing::slot_count;

  explicit TransferQueue(Context& context);
  TransferQueue(const TransferQueue&) = delete;
  TransferQueue& operator=(const TransferQueue&) = delete;
  ~TransferQueue();

  /// The size of each staging buffer, and so the most bytes of one call. They are allocated on first use.
  void set_slot_bytes(std::uint64_t bytes) { slot_bytes_ = bytes; }

  /// Puts the parts one after another at the start of `to`. They may change as soon as this returns.
  void upload(std::span<const std::span<const std::byte>> parts, const Buffer& to);

  struct Parcel {
    Binding from;
    std::byte* to;
  };
  /// The bytes arrive during a later call, and by flush() at the latest.
  void download(std::vector<Parcel> parcels);
  /// Likewise, straight from the staging buffer.
  void download(const Binding& from, StagingRing::Delivery receive);
  void flush();

  /// In both directions.
  std::uint64_t bytes_moved() const { return bytes_moved_; }

 private:
  Context* context_;
  StagingRing uploads_;
  StagingRing downloads_;
  std::uint64_t slot_bytes_ = 0;
  std::uint64_t bytes_moved_ = 0;
};

}  // namespace myriad::gpu
