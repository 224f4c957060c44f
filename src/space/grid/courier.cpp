#include "space/grid/courier.hpp"

#include <fmt/format.h>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::space {

Courier::Courier(gpu::Context& context, Manifest out, Manifest in)
    : context_(&context), out_(std::move(out)), in_(std::move(in)) {
  for (const auto& [rank, bytes] : out_.parcel_bytes) parcels_[rank] = context.post().make(rank, bytes);
}

void Courier::collect(std::span<const std::byte> load) {
  context_->post().traffic().time([&] {
    for (const auto& [rank, in_load, in_parcel, bytes] : out_.loads[collected_].pieces)
      context_->crew().copy(load.subspan(in_load, bytes), &parcels_[rank].bytes()[in_parcel]);
  });
  ++collected_;
}

void Courier::send() {
  while (collected_ < out_.loads.size()) context_->queue().deliver_next();
  for (auto& [rank, parcel] : std::exchange(parcels_, {})) context_->post().send(std::move(parcel));
}

void Courier::receive() {
  for (const auto& [rank, bytes] : in_.parcel_bytes) {
    parcels_[rank] = context_->post().receive(rank);
    if (parcels_[rank].bytes().size() != bytes)
      throw GpuError(
          fmt::format("rank {} is at another point of the step; its GPU may round differently", rank));
  }
}

void Courier::hand_over(std::byte* load) {
  ranks::Post& post = context_->post();
  if (handed_over_ == 0) {
    send();
    post.traffic().time([&] { receive(); });
  }
  post.traffic().time([&] {
    for (const auto& [rank, in_load, in_parcel, bytes] : in_.loads[handed_over_].pieces)
      context_->crew().copy(parcels_[rank].bytes().subspan(in_parcel, bytes), load + in_load);
  });
  if (++handed_over_ < in_.loads.size()) return;
  for (auto& [rank, parcel] : std::exchange(parcels_, {})) post.give_back(std::move(parcel));
}

}  // namespace myriad::space
