#include "particles/batch_store.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>

#include "myriad/error.hpp"

namespace myriad::particles {
namespace {

// The slot and its staging.
constexpr std::uint64_t staging_slots = 1 + gpu::TransferQueue::slots;
constexpr std::uint64_t max_batch_bytes = std::uint64_t{1} << 30;
constexpr std::uint64_t max_paged_batch_bytes = std::uint64_t{1} << 28;
constexpr std::uint64_t least_batch_bytes = 8192;

}  // namespace

std::uint64_t BatchStore::batch_limit(const gpu::Context& context, std::optional<std::uint64_t> gpu_limit) {
  if (!gpu_limit) return std::min(context.max_binding_bytes(), max_batch_bytes);
  return std::min(context.max_binding_bytes(), std::clamp(std::bit_floor(*gpu_limit / (2 * staging_slots)),
                                                          least_batch_bytes, max_paged_batch_bytes));
}

BatchStore::BatchStore(gpu::Context& context, std::optional<std::uint64_t> gpu_limit)
    : context_(&context),
      slot_bytes_(batch_limit(context, gpu_limit) / 32 * 32),
      // A tenth is left for the batches' counters.
      on_gpu_(gpu_limit ? *gpu_limit / 10 * 9 - std::min(*gpu_limit / 10 * 9, staging_slots * slot_bytes_)
                        : ~std::uint64_t{0}),
      on_host_(static_cast<std::uint64_t>(context.host_bytes())),
      transfers_(context) {
  transfers_.set_slot_bytes(slot_bytes_);
}

BatchStore::Place BatchStore::allocate(std::uint64_t bytes) {
  if (bytes <= on_gpu_.available())
    return {{*context_, "plain particles", bytes}, {}, on_gpu_.charge("", bytes)};
  if (bytes > on_host_.available())
    throw Error(fmt::format("out of host memory: the plain particles have {} there",
                            gpu::format_bytes(static_cast<double>(on_host_.use().bytes))));
  return {{}, std::vector<std::byte>(bytes), on_host_.charge("", bytes)};
}

const gpu::Buffer& BatchStore::fetch(const Place& place, std::uint64_t bytes) {
  if (place.on_host.empty()) return place.on_gpu;
  slot_.reserve(*context_, "paged particles", slot_bytes_);
  if (bytes > 0) transfers_.upload(std::array{std::span(place.on_host).first(bytes)}, slot_);
  return slot_;
}

void BatchStore::put_back(Place& place, std::uint64_t bytes) {
  if (!place.on_host.empty()) transfers_.download({{{slot_, bytes}, place.on_host.data()}});
}

}  // namespace myriad::particles
