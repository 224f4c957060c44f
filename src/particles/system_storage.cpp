// A system's records on their way to and from the host.
#include <cstring>
#include <format>

#include "myriad/error.hpp"
#include "particles/system.hpp"

namespace myriad::particles {

void System::read(const std::function<void(std::uint64_t, Quads)>& receive, std::uint64_t from_serial) {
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
    throw GpuError(std::format("the GPU holds {} of {} particles; it may have been reset", found, alive()));
}

void System::append(Quads quads) {
  Batch& batch = batches_.back();
  const std::uint64_t offset = batch.filled * model_->record_bytes();
  if (batch.place.on_host.empty()) {
    context_->queue().write(batch.place.on_gpu, std::as_bytes(quads), offset);
  } else {
    std::memcpy(&batch.place.on_host[offset], quads.data(), quads.size_bytes());
  }
  const std::uint64_t count = quads.size_bytes() / model_->record_bytes();
  batch.filled += count;
  batch.removed += count - count_living(*model_, quads);
  context_->queue().write_record(batch.tally, gpu::Atomic{static_cast<std::uint32_t>(batch.removed)});
}

// Batches that were freed leave gaps, which need not fall where the batches here begin.
void System::skip_to(std::uint64_t serial) {
  const auto fill_with_dead = [&] {
    const Batch& batch = batches_.back();
    while (batch.filled < batch.capacity && batch.first_serial + batch.filled < serial)
      append(dead_records(*model_,
                          std::min({batch.capacity - batch.filled, serial - batch.first_serial - batch.filled,
                                    std::uint64_t{1} << 16})));
  };
  if (!batches_.empty()) fill_with_dead();
  const std::uint64_t first = serial / batch_size_ * batch_size_;
  if (first == serial || (!batches_.empty() && batches_.back().first_serial == first)) return;
  add_batch(first);
  fill_with_dead();
}

void System::restore(std::uint64_t serial, Quads quads) {
  const std::uint64_t quads_per_record = model_->record_bytes() / sizeof(glm::uvec4);
  if (serial + quads.size() / quads_per_record > born_)
    throw InputError("the checkpoint has more particles than were born");
  skip_to(serial);
  while (!quads.empty()) {
    if (serial % batch_size_ == 0) add_batch(serial);
    const std::uint64_t count = std::min(quads.size() / quads_per_record, batch_size_ - serial % batch_size_);
    append(quads.first(count * quads_per_record));
    quads = quads.subspan(count * quads_per_record);
    serial += count;
  }
}

void System::resume_at(double time) {
  born_ = source_->timetable.born_by(time);
  expired_ = source_->timetable.expired_by(time);
}

void System::finish_restoring() {
  skip_to(born_);
  count();
}

}  // namespace myriad::particles
