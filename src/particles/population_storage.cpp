// A population's records on their way to and from the host.
#include <fmt/format.h>
#include <algorithm>
#include <cstring>

#include "myriad/error.hpp"
#include "particles/population.hpp"

namespace myriad::particles {

void Population::read(const std::function<void(std::uint64_t, Quads)>& receive, std::uint64_t from_serial) {
  gpu::Queue& queue = context_->queue();
  const std::uint64_t record_bytes = model_->record_bytes();
  std::uint64_t found = 0;
  for (const Batch& batch : batches_) {
    const std::uint64_t skipped =
        std::min(from_serial - std::min(from_serial, batch.first_serial), batch.filled);
    std::uint64_t serial = batch.first_serial + skipped;
    const auto pass_on = [&](Quads quads) {
      found += count_living(*model_, quads);
      receive(std::exchange(serial, serial + quads.size_bytes() / record_bytes), quads);
    };
    if (batch.place.on_host.empty()) {
      queue.stream<glm::uvec4>(
          {batch.place.on_gpu, (batch.filled - skipped) * record_bytes, skipped * record_bytes}, record_bytes,
          pass_on);
      continue;
    }
    for (std::uint64_t done = skipped * record_bytes; done < batch.filled * record_bytes;
         done += queue.block_bytes()) {
      std::vector<glm::uvec4> quads(std::min(queue.block_bytes(), batch.filled * record_bytes - done) /
                                    sizeof(glm::uvec4));
      std::memcpy(quads.data(), &batch.place.on_host[done], quads.size() * sizeof(glm::uvec4));
      pass_on(quads);
    }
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

void Population::restore(std::uint64_t serial, Quads quads) {
  const std::uint64_t quads_per_record = model_->record_bytes() / sizeof(glm::uvec4);
  if (quads.size() % quads_per_record != 0) throw InputError("the checkpoint has a record that is too short");
  if (serial > born_ || serial + quads.size() / quads_per_record > born_)
    throw InputError("the checkpoint has more particles than were born");
  while (!quads.empty()) {
    const std::uint64_t count = std::min(quads.size() / quads_per_record, batch_size_ - serial % batch_size_);
    if (holds(serial)) write(batch_with(serial), serial % batch_size_, quads.first(count * quads_per_record));
    quads = quads.subspan(count * quads_per_record);
    serial += count;
  }
}

void Population::resume_at(double time) {
  born_ = source_->timetable.born_by(time);
  expired_ = source_->timetable.expired_by(time);
}

void Population::finish_restoring() {
  if (born_ % batch_size_ != 0 && holds(born_)) batch_with(born_);
  std::ranges::sort(batches_, {}, &Batch::first_serial);
  count();
}

}  // namespace myriad::particles
