// A population's records on their way to and from the host.
#include <fmt/format.h>
#include <algorithm>
#include <cstring>

#include "myriad/error.hpp"
#include "particles/population.hpp"
#include "system/records.hpp"

namespace myriad::particles {

void Population::read_batch(const Batch& batch, std::uint64_t first_slot,
                            const std::function<void(const Block&)>& receive) const {
  gpu::Queue& queue = context_->queue();
  const std::uint64_t record_bytes = model_->record_bytes();
  std::uint64_t slot = first_slot;
  const auto pass_on = [&](Quads quads) {
    const std::size_t count = quads.size_bytes() / record_bytes;
    receive(batch.offsets.empty()
                ? Block{batch.first_serial + slot, quads}
                : Block{batch.first_serial, quads, std::span(batch.offsets).subspan(slot, count)});
    slot += count;
  };
  if (batch.place.on_host.empty()) {
    queue.stream<glm::uvec4>({batch.place.on_gpu, (batch.filled - slot) * record_bytes, slot * record_bytes},
                             record_bytes, pass_on);
    return;
  }
  while (slot < batch.filled) {
    std::vector<glm::uvec4> quads(std::min(queue.block_bytes(), (batch.filled - slot) * record_bytes) /
                                  sizeof(glm::uvec4));
    std::memcpy(quads.data(), &batch.place.on_host[slot * record_bytes], quads.size() * sizeof(glm::uvec4));
    pass_on(quads);
  }
}

void Population::read(const std::function<void(const Block&)>& receive, std::uint64_t from_serial) {
  std::uint64_t found = 0;
  for (const Batch& batch : batches_) {
    read_batch(batch, std::min<std::uint64_t>(batch.slot_of(from_serial), batch.filled),
               [&](const Block& block) {
                 found += count_living(*model_, block.quads);
                 receive(block);
               });
  }
  if (from_serial == 0 && found != alive())
    throw GpuError(fmt::format("the GPU holds {} of {} particles; it may have been reset", found, alive()));
}

void Population::write(Batch& batch, std::uint64_t slot, Quads quads) {
  const std::uint64_t offset = slot * model_->record_bytes();
  if (batch.place.on_host.empty()) {
    context_->queue().write(batch.place.on_gpu, std::as_bytes(quads), offset);
  } else {
    std::memcpy(&batch.place.on_host[offset], quads.data(), quads.size_bytes());
  }
  batch.removed -= count_living(*model_, quads);
  context_->queue().write_record(batch.tally, gpu::Atomic{static_cast<std::uint32_t>(batch.removed)});
}

// Batches that were freed leave gaps, which need not fall where the batches here begin.
Batch& Population::batch_with(std::uint64_t serial) {
  constexpr std::uint64_t block = 1U << 16U;
  const std::uint64_t first = serial / batch_size_ * batch_size_;
  const auto found = std::ranges::find(batches_.rbegin(), batches_.rend(), first, &Batch::first_serial);
  if (found != batches_.rend()) return *found;
  add_batch(first);
  Batch& batch = batches_.back();
  batch.removed = batch.filled = std::min(batch.capacity, born_ - first);
  for (std::uint64_t slot = 0; slot < batch.filled; slot += block)
    write(batch, slot, dead_records(*model_, std::min(batch.filled - slot, block)));
  return batch;
}

void Population::restore(const Block& block) {
  const std::uint64_t stride = quads_per_record(*model_);
  Quads quads = block.quads;
  std::uint64_t serial = block.first_serial;
  if (quads.size() % stride != 0 || (!block.offsets.empty() && block.offsets.size() != quads.size() / stride))
    throw InputError("the checkpoint has a record that is too short");
  if (serial > born_ || (!quads.empty() && block.serial_of(quads.size() / stride - 1) >= born_))
    throw InputError("the checkpoint has more particles than were born");
  if (!block.offsets.empty()) {
    system::require_sound_record(model_->thins_out &&
                                 std::ranges::adjacent_find(block.offsets, std::greater_equal()) ==
                                     block.offsets.end());
    std::vector<Straggler> all;
    add_living(block, all);
    std::ranges::copy_if(all, std::back_inserter(restored_stragglers_),
                         [&](const Straggler& one) { return holds(one.serial); });
    return;
  }
  while (!quads.empty()) {
    const std::uint64_t count = std::min(quads.size() / stride, batch_size_ - serial % batch_size_);
    if (holds(serial)) write(batch_with(serial), serial % batch_size_, quads.first(count * stride));
    quads = quads.subspan(count * stride);
    serial += count;
  }
}

bool Population::needs_block(std::uint64_t first_serial, std::uint64_t bytes) const {
  const std::uint64_t count = bytes / model_->record_bytes();
  if (first_serial > born_ || count > born_ - first_serial || count == 0) return true;
  for (std::uint64_t serial = first_serial; serial < first_serial + count;
       serial += batch_size_ - serial % batch_size_)
    if (holds(serial)) return true;
  return false;
}

void Population::resume_at(double time) {
  born_ = source_->timetable.born_by(time);
  expired_ = source_->timetable.expired_by(time);
}

void Population::finish_restoring() {
  if (born_ % batch_size_ != 0 && holds(born_)) batch_with(born_);
  std::ranges::sort(batches_, {}, &Batch::first_serial);
  place_stragglers();
  std::ranges::sort(batches_, {}, &Batch::first_serial);
  count();
}

}  // namespace myriad::particles
