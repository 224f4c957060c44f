#include "gpu/transfer_queue.hpp"

#include <algorithm>
#include <cstring>

#include "base/threads.hpp"
#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {
namespace {

/// One thread copies a sixth of what the bus carries.
class ParallelCopy {
 public:
  void add(std::byte* to, const std::byte* from, std::size_t bytes) {
    for (std::size_t done = 0; done < bytes; done += piece_bytes)
      pieces_.push_back({to + done, from + done, std::min(bytes - done, piece_bytes)});
    bytes_ += bytes;
  }

  void run() const {
    base::for_each_in_parallel(pieces_.size(), bytes_ / (2 * piece_bytes), [&](std::size_t index) {
      std::memcpy(pieces_[index].to, pieces_[index].from, pieces_[index].bytes);
    });
  }

 private:
  static constexpr std::size_t piece_bytes = std::size_t{2} << 20;
  struct Piece {
    std::byte* to;
    const std::byte* from;
    std::size_t bytes;
  };
  std::vector<Piece> pieces_;
  std::size_t bytes_ = 0;
};

}  // namespace

TransferQueue::TransferQueue(Context& context)
    : context_(&context), uploads_(context, BufferUse::upload), downloads_(context, BufferUse::download) {}

// The staging slots must outlive their mapping callbacks.
TransferQueue::~TransferQueue() {
  if (bytes_moved_ != 0) context_->poll(true);
}

void TransferQueue::upload(std::span<const std::span<const std::byte>> parts, const Buffer& to) {
  std::uint64_t bytes = 0;
  for (const std::span<const std::byte> part : parts) bytes += part.size();
  const StagingRing::Room room = uploads_.put(bytes, slot_bytes_, [&](std::byte* mapped) {
    ParallelCopy copy;
    for (const std::span<const std::byte> part : parts)
      copy.add(std::exchange(mapped, mapped + part.size()), part.data(), part.size());
    copy.run();
  });
  uploads_.before_submit();
  Queue& queue = context_->queue();
  wgpuCommandEncoderCopyBufferToBuffer(queue.encoder(), room.buffer, room.offset, to.handle(), 0, bytes);
  uploads_.after_submit(queue.submit_for_index());
  bytes_moved_ += bytes;
}

void TransferQueue::download(std::vector<Parcel> parcels) {
  if (parcels.empty()) return;
  std::uint64_t bytes = 0;
  for (const Parcel& parcel : parcels) bytes += parcel.from.bytes;
  StagingRing::Room room =
      downloads_.expect(bytes, slot_bytes_, [parcels](std::span<const std::byte> arrived) {
        ParallelCopy copy;
        for (const Parcel& parcel : parcels) {
          copy.add(parcel.to, arrived.data(), parcel.from.bytes);
          arrived = arrived.subspan(parcel.from.bytes);
        }
        copy.run();
      });
  Queue& queue = context_->queue();
  for (auto parcel = parcels.begin(); parcel != parcels.end();) {
    Binding run = parcel->from;
    for (++parcel; parcel != parcels.end() && parcel->from.buffer == run.buffer &&
                   parcel->from.offset == run.offset + run.bytes;
         ++parcel)
      run.bytes += parcel->from.bytes;
    wgpuCommandEncoderCopyBufferToBuffer(queue.encoder(), run.buffer, run.offset, room.buffer, room.offset,
                                         run.bytes);
    room.offset += run.bytes;
  }
  downloads_.after_submit(queue.submit_for_index());
  bytes_moved_ += bytes;
}

void TransferQueue::download(const Binding& from, StagingRing::Delivery receive) {
  const StagingRing::Room room = downloads_.expect(from.bytes, slot_bytes_, std::move(receive));
  Queue& queue = context_->queue();
  wgpuCommandEncoderCopyBufferToBuffer(queue.encoder(), from.buffer, from.offset, room.buffer, room.offset,
                                       from.bytes);
  downloads_.after_submit(queue.submit_for_index());
  bytes_moved_ += from.bytes;
}

void TransferQueue::flush() {
  while (downloads_.retire_oldest()) {
  }
}

}  // namespace myriad::gpu
