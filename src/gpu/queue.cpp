#include "gpu/queue.hpp"

#include <algorithm>
#include <bit>

#include "base/assert.hpp"
#include "base/wall_clock.hpp"
#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/stage_timer.hpp"
#include "myriad/error.hpp"

namespace myriad::gpu {
namespace {

// A submission costs the host as much as copying a megabyte, which ranks feel in their halos. They must
// agree, since each lays out the world for itself.
std::uint64_t block_bytes_for(Context& context) {
  const ranks::Communicator& communicator = context.communicator();
  return std::clamp<std::uint64_t>(std::bit_floor(communicator.min(context.memory().available()) / 64),
                                   8U << 10U, communicator.is_spread() ? 8U << 20U : 2U << 20U);
}

}  // namespace

Readback::Readback(Queue& queue, std::uint64_t bytes)
    : queue_(&queue), expected_bytes_(bytes), arrived_(std::make_shared<std::vector<std::byte>>()) {
  arrived_->reserve(bytes);
}

const std::vector<std::byte>& Readback::wait() const {
  while (arrived_->size() < expected_bytes_) queue_->deliver_next();
  MYRIAD_ASSERT(arrived_->size() == expected_bytes_);
  return *arrived_;
}

Queue::Queue(Context& context)
    : context_(&context),
      queue_(wgpuDeviceGetQueue(context.device())),
      block_bytes_(block_bytes_for(context)),
      uploads_(context, BufferUse::upload),
      downloads_(context, BufferUse::download) {}

// The staging slots must outlive their mapping callbacks.
Queue::~Queue() {
  if (!in_flight_.empty()) context_->poll(true);
}

void Queue::run(const Dispatch& dispatch) {
  if (dispatch.items == 0) return;
  if (!pass_) begin_pass();
  wgpuComputePassEncoderSetPipeline(pass_.get(), dispatch.pipeline);
  wgpuComputePassEncoderSetBindGroup(pass_.get(), 0, dispatch.bindings.get(), dispatch.dynamic_offsets.size(),
                                     dispatch.dynamic_offsets.data());
  if (dispatch.indirect) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass_.get(), dispatch.indirect->buffer,
                                                     dispatch.indirect->offset);
  } else {
    wgpuComputePassEncoderDispatchWorkgroups(pass_.get(), dispatch.groups_x, dispatch.groups_y, 1);
  }
  if (!is_recording()) pacer_.add(dispatch.cost, dispatch.items);
  count_work(dispatch.items);
}

void Queue::run(std::span<const Dispatch> dispatches) {
  for (const Dispatch& dispatch : dispatches) run(dispatch);
}

void Queue::clear(const Buffer& buffer) {
  wgpuCommandEncoderClearBuffer(encoder(), buffer.handle(), 0, buffer.bytes());
  count_work(0);
}

void Queue::copy(const Binding& from, const Buffer& to, std::uint64_t offset) {
  wgpuCommandEncoderCopyBufferToBuffer(encoder(), from.buffer, from.offset, to.handle(), offset, from.bytes);
  count_work(from.bytes / 16);
}

std::uint64_t Queue::slot_bytes_for(std::uint64_t bytes) const {
  return std::min(std::max<std::uint64_t>(std::bit_ceil(bytes), 64U << 10U), block_bytes_);
}

void Queue::write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset) {
  // A staging slot could not know when it is free again.
  if (is_recording() && !bytes.empty()) {
    const Buffer once(*context_, "upload", bytes.size(), BufferUse::upload);
    std::memcpy(wgpuBufferGetMappedRange(once.handle(), 0, bytes.size()), bytes.data(), bytes.size());
    wgpuBufferUnmap(once.handle());
    copy({once, bytes.size()}, buffer, offset);
    return;
  }
  for (std::uint64_t done = 0; done < bytes.size(); done += block_bytes_) {
    const auto piece = bytes.subspan(done, std::min(bytes.size() - done, block_bytes_));
    write_block(buffer, offset + done, piece.size(),
                [&](std::byte* mapped) { context_->crew().copy(piece, mapped); });
  }
}

void Queue::write_block(const Buffer& buffer, std::uint64_t offset, std::uint64_t bytes,
                        const std::function<void(std::byte*)>& fill) {
  const StagingRing::Room room = uploads_.put(bytes, slot_bytes_for(bytes), fill);
  wgpuCommandEncoderCopyBufferToBuffer(encoder(), room.buffer, room.offset, buffer.handle(), offset, bytes);
  count_work(0);
}

void Queue::write_later(const Buffer& buffer, std::uint64_t bytes, std::function<void(std::byte*)> fill) {
  write_block(buffer, 0, bytes, [&](std::byte* mapped) {
    late_fills_.emplace_back([mapped, late = std::move(fill)] { late(mapped); });
  });
}

Readback Queue::read(const Binding& range) {
  if (is_recording()) throw GpuError("work in your encoder cannot be read before it is submitted");
  Readback readback(*this, range.bytes);
  for (std::uint64_t done = 0; done < range.bytes; done += block_bytes_) {
    Binding block = range;
    block.offset += done;
    block.bytes = std::min(range.bytes - done, block_bytes_);
    read_mapped(block, [arrived = readback.arrived_](std::span<const std::byte> piece) {
      arrived->insert(arrived->end(), piece.begin(), piece.end());
    });
  }
  return readback;
}

void Queue::read_mapped(const Binding& range, StagingRing::Delivery delivery) {
  const StagingRing::Room room =
      downloads_.expect(range.bytes, slot_bytes_for(range.bytes), std::move(delivery));
  wgpuCommandEncoderCopyBufferToBuffer(encoder(), range.buffer, range.offset, room.buffer, room.offset,
                                       range.bytes);
  count_work(0);
}

void Queue::deliver_next() {
  if (!downloads_.retire_oldest()) submit();
}

void Queue::stage(std::string_view name) {
  if (timer_ == nullptr || name == stage_) return;
  end_pass();
  stage_ = name;
}

void Queue::time_with(StageTimer* timer) {
  end_pass();
  timer_ = timer;
}

void Queue::record_into(WGPUCommandEncoder encoder, const std::function<void()>& work) {
  submit();
  const auto give_back = [](Queue* queue) {
    queue->end_pass();
    queue->lent_encoder_ = nullptr;
  };
  const std::unique_ptr<Queue, decltype(give_back)> loan(this, give_back);
  lent_encoder_ = encoder;
  work();
}

void Queue::submit() {
  context_->throw_if_failed();
  if (!encoder_) return;
  end_pass();
  Handle<WGPUCommandBufferImpl> commands;
  try {
    // An error in the submit itself would abort the process, so it must be caught here.
    const Handle<WGPUCommandEncoderImpl> finished = std::move(encoder_);
    context_->checked("recording GPU work",
                      [&] { commands.reset(wgpuCommandEncoderFinish(finished.get(), nullptr)); });
    for (const std::function<void()>& fill : std::exchange(late_fills_, {})) fill();
  } catch (const std::exception& error) {
    context_->fail(error.what());  // Later work would build on what was dropped.
    throw;
  }
  uploads_.before_submit();
  context_->throw_if_failed();
  WGPUCommandBuffer only = commands.get();
  const double start = base::seconds_now();
  std::uint64_t submission = 0;
  context_->unless_lost([&] { submission = wgpuQueueSubmitForIndex(queue_.get(), 1, &only); });
  context_->throw_if_failed();
  pacer_.submitted(submission, start);
  uploads_.after_submit(submission);
  downloads_.after_submit(submission);
  recorded_items_ = 0;
  recorded_commands_ = 0;
  ++submissions_;
  last_submission_ = submission;
  in_flight_.push_back(submission);
  if (watcher_ != nullptr) watcher_->submitted(submission);
  if (in_flight_.size() > (is_paced_by_frames_ ? max_submissions_among_frames : max_submissions_in_flight))
    wait_for(in_flight_.front());
}

std::uint64_t Queue::submit_for_index() {
  submit();
  return last_submission_;
}

void Queue::finish() {
  if (is_recording()) return;
  submit();
  if (!in_flight_.empty()) wait_for(in_flight_.back());
}

void Queue::wait_for(std::uint64_t submission, const std::function<bool()>& is_done) {
  constexpr double seconds_asking = 2e-3;
  context_->throw_if_failed();
  if (watcher_ != nullptr) watcher_->needs(submission);
  if (is_done && is_done()) return;
  const double start = base::seconds_now();
  // A CPU driver needs the core itself.
  const bool asks =
      is_done && context_->communicator().is_spread() && context_->info().kind != AdapterKind::cpu;
  while (asks && !is_done() && base::seconds_now() < start + seconds_asking) context_->poll(false);
  if (!asks || !is_done()) context_->poll(true, &submission);
  pacer_.waited(submission, start, base::seconds_now());
  retire(submission);
  is_paced_by_frames_ = false;
  context_->throw_if_failed();
}

void Queue::retire(std::uint64_t submission) {
  pacer_.forget(submission);
  while (!in_flight_.empty() && in_flight_.front() <= submission) in_flight_.pop_front();
}

WGPUCommandEncoder Queue::encoder() {
  end_pass();
  if (is_recording()) return lent_encoder_;
  if (!encoder_) encoder_.reset(wgpuDeviceCreateCommandEncoder(context_->device(), nullptr));
  context_->throw_if_failed();
  return encoder_.get();
}

void Queue::count_work(std::uint64_t items) {
  if (is_recording()) return;
  recorded_items_ += items;
  if (++recorded_commands_ >= max_commands_per_submission || recorded_items_ >= max_items_per_submission ||
      (pacer_.is_full() && !is_paced_by_frames_))
    submit();
}

void Queue::begin_pass() {
  WGPUComputePassDescriptor descriptor{};
  WGPUComputePassTimestampWrites timestamps{};
  if (timer_ != nullptr) {
    const std::uint32_t first = timer_->reserve_pair(stage_);
    timestamps = {timer_->queries(), first, first + 1};
    descriptor.timestampWrites = &timestamps;
  }
  WGPUCommandEncoder commands = encoder();
  pass_.reset(wgpuCommandEncoderBeginComputePass(commands, &descriptor));
}

void Queue::end_pass() {
  if (pass_) wgpuComputePassEncoderEnd(pass_.get());
  pass_.reset();
}

}  // namespace myriad::gpu
