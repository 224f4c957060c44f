#include "space/store/exchange.hpp"

#include <set>

#include "base/assert.hpp"
#include "gpu/context.hpp"

namespace myriad::space {

Exchange::Exchange(gpu::Context& context, const Encoding& encoding, Pager& pager)
    : communicator_(&context.communicator()), post_(&context.post()), encoding_(encoding), pager_(&pager) {
  if (communicator_->is_spread()) outbox_ = std::make_unique<Outbox>(context, encoding, pager);
}

// Each rank is first told of the pages that will come. Their records follow in messages of any length.
void Exchange::ship(std::span<Outbox::Order> on_gpu, std::span<const Outbox::Order> on_host) {
  std::vector<std::vector<Shipment>> shipments(communicator_->size());
  for (const Outbox::Order& order : on_gpu)
    if (order.count > 0) shipments[order.rank].push_back({order.read, order.count});
  std::vector<ranks::Parcel> from_host;
  for (const Outbox::Order& order : on_host) {
    const Block block{order.page->cells.min, pager_->host_words(*order.page)};
    const bool is_whole = order.read == order.page->cells;
    const auto picked = is_whole ? std::vector<std::uint32_t>() : encoding_.select(block, order.read);
    const auto records = std::as_bytes(is_whole ? block.words : std::span(picked));
    if (records.empty()) continue;
    shipments[order.rank].push_back({order.read, records.size() / encoding_.bytes()});
    std::ranges::copy(records,
                      from_host.emplace_back(post_->make(order.rank, records.size())).bytes().begin());
  }
  shipments = communicator_->all_to_all(shipments);

  outbox_->send();
  for (ranks::Parcel& parcel : from_host) post_->send(std::move(parcel));

  for (int from = 0; from < communicator_->size(); ++from) {
    for (const auto& [cells, count] : shipments[from]) {
      for (Page* page : pager_->make_room(cells, count)) awaited_[from].emplace_back(page)->is_ghost = true;
    }
  }
}

std::vector<Page*> Exchange::begin(std::span<const Demand> demands, const HaloDepth& halo) {
  if (!outbox_) return {};
  MYRIAD_ASSERT(awaited_.empty() && arrived_.empty());
  // One order serves all of a rank's chunks, so that no particle goes there twice.
  std::map<std::tuple<int, bool, std::uint64_t, std::uint64_t>, Outbox::Order> orders;
  std::set<Page*> read;
  for (const Demand& demand : demands) {
    for (const auto& [page, shift] : pager_->table().overlapping(demand.read)) {
      Outbox::Order& order = orders[{demand.rank, page->on_gpu, page->range.slab, page->range.first}];
      order = {page, demand.rank, order.owned.joined(demand.owned.shifted(-shift)),
               order.read.joined(demand.read.shifted(-shift).clipped(page->cells))};
      read.insert(page);
    }
  }
  std::vector<Outbox::Order> on_gpu;
  std::vector<Outbox::Order> on_host;
  for (const auto& [key, order] : orders) (order.page->on_gpu ? on_gpu : on_host).push_back(order);
  outbox_->count(on_gpu, halo);  // It waits for the kernels before, which are no part of the traffic.
  post_->traffic().time([&] { ship(on_gpu, on_host); });
  return {read.begin(), read.end()};
}

void Exchange::receive(int from, std::span<Page* const> pages) {
  std::span<const std::uint32_t> words;
  for (const Page* page : pages) {
    for (std::uint64_t left = page->range.count * encoding_.words(); left > 0;) {
      if (words.empty())
        words = ranks::items_in<std::uint32_t>(parcels_.emplace_back(post_->receive(from)).bytes());
      const std::size_t taken = std::min<std::uint64_t>(left, words.size());
      arrived_[page].push_back(words.first(taken));
      words = words.subspan(taken);
      left -= taken;
    }
  }
}

void Exchange::fill(std::span<const PageImage> pages) {
  post_->traffic().time([&] {
    for (const auto& [from, ghosts] : std::exchange(awaited_, {})) receive(from, ghosts);
    for (const PageImage& image : pages) {
      const auto ghost = arrived_.extract(image.page);
      if (!ghost) continue;
      for (std::uint64_t filled = 0; const std::span<const std::uint32_t> words : ghost.mapped())
        pager_->fill(*image.page, std::exchange(filled, filled + words.size()), words);
    }
    if (!arrived_.empty()) return;
    for (ranks::Parcel& parcel : std::exchange(parcels_, {})) post_->give_back(std::move(parcel));
  });
}

}  // namespace myriad::space
