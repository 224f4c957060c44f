#pragma once

#include <cstring>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gpu/kernel.hpp"
#include "gpu/staging.hpp"
#include "myriad/export.hpp"

namespace myriad::gpu {

class Queue;
class StageTimer;

/// Bytes on their way to the host.
class Readback {
 public:
  /// Waits until they are here.
  template <class Item>
  std::vector<Item> items() const {
    const std::vector<std::byte>& bytes = wait();
    std::vector<Item> items(bytes.size() / sizeof(Item));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
    return items;
  }

  template <class Record>
  Record record() const {
    return items<Record>().at(0);
  }

 private:
  friend Queue;
  Readback(Queue& queue, std::uint64_t bytes);
  const std::vector<std::byte>& wait() const;

  Queue* queue_;
  std::uint64_t expected_bytes_;
  std::shared_ptr<std::vector<std::byte>> arrived_;
};

/// Learns what the host gives a queue, and what it needs back, for a model of their speed.
class QueueWatcher {
 public:
  virtual ~QueueWatcher() = default;
  virtual void submitted(std::uint64_t submission) = 0;
  /// Whether or not it has finished already.
  virtual void needs(std::uint64_t submission) = 0;
};

/// Records work in order and submits it in bounded batches: a driver kills a submission that runs long.
class MYRIAD_INTERNAL_API Queue {
 public:
  static constexpr std::uint64_t max_items_per_submission = std::uint64_t{1} << 26;
  static constexpr std::uint32_t max_commands_per_submission = 256;
  static constexpr std::size_t max_submissions_in_flight = 8;
  static constexpr std::size_t max_submissions_among_frames = 512;

  explicit Queue(Context& context);
  ~Queue();

  void run(const Dispatch& dispatch);
  void run(std::span<const Dispatch> dispatches);
  void clear(const Buffer& buffer);
  /// Between two different buffers. Offsets need only be multiples of 4.
  void copy(const Binding& from, const Buffer& to, std::uint64_t offset = 0);

  /// Offsets and sizes are multiples of 4.
  void write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset = 0);
  Readback read(const Binding& range);
  Readback read(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes) {
    return read({buffer, bytes, offset});
  }

  /// These two move at most a block, and spare a copy by working on the mapped memory. The queue keeps each
  /// function until it has run, so it must own what it uses.
  ///
  /// Fills run in order in the next submit, once the commands are encoded. They may wait for earlier reads
  /// and for other ranks, and the encoding then overlaps that wait. So submit before you wait for a rank
  /// yourself.
  void write_later(const Buffer& buffer, std::uint64_t bytes, std::function<void(std::byte*)> fill);
  /// Deliveries run in order, in any later read or call of deliver_next.
  void read_mapped(const Binding& range, StagingRing::Delivery delivery);
  /// Brings the oldest read that has not been delivered a step nearer to it.
  void deliver_next();

  /// The most that one staging buffer of this queue holds. They take a small share of the device's memory.
  std::uint64_t block_bytes() const { return block_bytes_; }
  std::uint64_t max_staging_bytes() const { return 2 * block_bytes_ * StagingRing::slot_count; }

  /// Hands over a range in blocks of whole records. Each is on its way while the one before is received.
  template <class Item, class Receive>
  void stream(Binding range, std::uint64_t record_bytes, const Receive& receive) {
    const auto read_block = [&] {
      Binding block = range;
      block.bytes = std::min(range.bytes, block_bytes_ / record_bytes * record_bytes);
      range.offset += block.bytes;
      range.bytes -= block.bytes;
      return read(block);
    };
    for (Readback next = read_block(); next.expected_bytes_ != 0;)
      receive(std::exchange(next, read_block()).template items<Item>());
  }

  template <class Record>
  void write_record(const Buffer& buffer, const Record& record, std::uint64_t offset = 0) {
    write(buffer, std::as_bytes(std::span(&record, 1)), offset);
  }

  /// A new buffer that holds `record`.
  template <class Record>
  Buffer upload(std::string_view label, const Record& record) {
    Buffer buffer(*context_, label, sizeof(Record));
    write_record(buffer, record);
    return buffer;
  }

  template <class Item>
  Buffer upload(std::string_view label, const std::vector<Item>& items) {
    Buffer buffer(*context_, label, std::span(items).size_bytes());
    write(buffer, std::as_bytes(std::span(items)));
    return buffer;
  }

  /// Names the dispatches that follow, for a StageTimer.
  void stage(std::string_view name);
  void time_with(StageTimer* timer);

  /// What `work` queues goes into a caller's encoder, which the caller submits. It cannot read.
  void record_into(WGPUCommandEncoderImpl* encoder, const std::function<void()>& work);
  bool is_recording() const { return lent_encoder_ != nullptr; }
  /// Until the next wait, a caller's frames keep the GPU's work short, so no submission waits for another.
  void leave_pace_to_frames() { is_paced_by_frames_ = true; }

  void submit();
  /// Submits, and waits until the GPU has nothing left to do.
  void finish();
  /// Submits, and returns a number that wait_for takes.
  std::uint64_t submit_for_index();
  /// If `is_done` can tell, ranks begin by asking it, since all would wait for a thread that has to wake.
  void wait_for(std::uint64_t submission, const std::function<bool()>& is_done = nullptr);
  /// For one that is known to have finished.
  void retire(std::uint64_t submission);
  std::uint64_t submissions() const { return submissions_; }
  void watch_with(QueueWatcher* watcher) { watcher_ = watcher; }

  /// For commands other than dispatches, each of which is then reported to count_work.
  WGPUCommandEncoderImpl* encoder();
  void count_work(std::uint64_t items);

 private:
  Context* context_;
  Handle<WGPUQueueImpl> queue_;
  std::uint64_t block_bytes_;
  StagingRing uploads_;
  StagingRing downloads_;
  std::vector<std::function<void()>> late_fills_;
  Handle<WGPUCommandEncoderImpl> encoder_;
  WGPUCommandEncoderImpl* lent_encoder_ = nullptr;
  Handle<WGPUComputePassEncoderImpl> pass_;
  std::uint64_t recorded_items_ = 0;
  std::uint32_t recorded_commands_ = 0;
  std::uint64_t submissions_ = 0;
  std::uint64_t last_submission_ = 0;
  std::deque<std::uint64_t> in_flight_;
  Pacer pacer_;
  bool is_paced_by_frames_ = false;
  QueueWatcher* watcher_ = nullptr;
  StageTimer* timer_ = nullptr;
  std::string stage_;

  std::uint64_t slot_bytes_for(std::uint64_t bytes) const;
  void write_block(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes,
                   const std::function<void(std::byte*)>& fill);
  void begin_pass();
  void end_pass();
};

}  // namespace myriad::gpu
