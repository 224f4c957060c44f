#include "gpu/staging.hpp"

#include <utility>

#include "base/assert.hpp"
#include "gpu/api.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::gpu {

StagingRing::Room StagingRing::put(std::uint64_t bytes, std::uint64_t slot_bytes,
                                   const std::function<void(std::byte*)>& fill) {
  MYRIAD_ASSERT(direction_ == BufferUse::upload);
  const Room room = reserve(bytes, slot_bytes);
  fill(static_cast<std::byte*>(wgpuBufferGetMappedRange(room.buffer, room.offset, bytes)));
  return room;
}

StagingRing::Room StagingRing::expect(std::uint64_t bytes, std::uint64_t slot_bytes, Delivery delivery) {
  MYRIAD_ASSERT(direction_ == BufferUse::download);
  const Room room = reserve(bytes, slot_bytes);
  open_->parcels.push_back({room.offset, bytes, std::move(delivery)});
  return room;
}

StagingRing::Room StagingRing::reserve(std::uint64_t bytes, std::uint64_t slot_bytes) {
  context_->throw_if_failed();
  if (open_ != nullptr && open_->used + bytes > open_->buffer.bytes()) context_->queue().submit();
  if (open_ == nullptr) {
    Slot& slot = slots_.at(next_);
    if (slot.mapping != Mapping::not_asked) retire(slot);
    slot.buffer.reserve(*context_, "staging", slot_bytes, direction_);
    open_ = &slot;
    next_ = (next_ + 1) % slot_count;
  }
  MYRIAD_ASSERT(open_->used + bytes <= open_->buffer.bytes());
  const Room room{open_->buffer.handle(), open_->used};
  open_->used += (bytes + 15) / 16 * 16;
  return room;
}

void StagingRing::before_submit() {
  if (open_ != nullptr && direction_ == BufferUse::upload) wgpuBufferUnmap(open_->buffer.handle());
}

void StagingRing::after_submit(std::uint64_t submission) {
  if (open_ == nullptr) return;
  Slot& slot = *std::exchange(open_, nullptr);
  slot.submission = submission;
  slot.mapping = Mapping::asked;
  WGPUBufferMapCallbackInfo when_mapped{};
  when_mapped.mode = WGPUCallbackMode_AllowProcessEvents;
  when_mapped.userdata1 = &slot.mapping;
  when_mapped.callback = [](WGPUMapAsyncStatus status, WGPUStringView, void* mapping, void*) {
    *static_cast<Mapping*>(mapping) = status == WGPUMapAsyncStatus_Success ? Mapping::done : Mapping::failed;
  };
  const WGPUMapMode mode = direction_ == BufferUse::upload ? WGPUMapMode_Write : WGPUMapMode_Read;
  wgpuBufferMapAsync(slot.buffer.handle(), mode, 0, slot.buffer.bytes(), when_mapped);
}

bool StagingRing::retire_oldest() {
  for (std::size_t age = 0; age < slot_count; ++age) {
    Slot& slot = slots_.at((next_ + age) % slot_count);
    if (slot.mapping == Mapping::not_asked) continue;
    retire(slot);
    return true;
  }
  return false;
}

void StagingRing::retire(Slot& slot) {
  MYRIAD_ASSERT(&slot != open_);
  context_->queue().wait_for(slot.submission, [&] { return slot.mapping != Mapping::asked; });
  if (slot.mapping != Mapping::done)
    context_->fail("a staging buffer could not be mapped; the device is probably lost");
  context_->throw_if_failed();
  if (direction_ == BufferUse::download) {
    const auto* start =
        static_cast<const std::byte*>(wgpuBufferGetConstMappedRange(slot.buffer.handle(), 0, slot.used));
    try {
      for (const Parcel& parcel : slot.parcels) parcel.delivery({start + parcel.offset, parcel.bytes});
    } catch (const std::exception& error) {
      context_->fail(error.what());  // Or the next read would deliver some of them again.
      throw;
    }
    wgpuBufferUnmap(slot.buffer.handle());
  }
  slot.parcels.clear();
  slot.used = 0;
  slot.mapping = Mapping::not_asked;
}

}  // namespace myriad::gpu
