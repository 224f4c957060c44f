#include "space/store/exchange.hpp"

#include <chrono>
#include <map>

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::space {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

Exchange::Exchange(gpu::Context& context, const Encoding& encoding, Pager& pager)
    : context_(&context), communicator_(&context.communicator()), encoding_(encoding), pager_(&pager) {}

// A border goes whole. Of a page that is mostly not wanted, as after a new assignment, the host picks the
// part.
void Exchange::ship(const Page& page, Ranks::Message records, const Demand& demand,
                    std::vector<Shipment>& shipments) {
  const bool picks = 2 * demand.cells.volume() < page.cells.volume();
  if (picks)
    records = ranks::to_message<std::uint32_t>(
        encoding_.select({page.cells.min, ranks::items_in<std::uint32_t>(records)}, demand.cells));
  if (records.empty()) return;
  shipments.push_back({communicator_->rank(), demand.rank, picks ? demand.cells : page.cells,
                       records.size() / encoding_.bytes()});
  bytes_sent_ += records.size();
  communicator_->send(demand.rank, std::move(records));
}

std::vector<Page*> Exchange::begin(std::span<const Demand> demands) {
  if (!communicator_->is_spread()) return {};
  const Clock::time_point start = Clock::now();
  std::map<Page*, std::map<int, CellBox>> wanted;
  for (const Demand& demand : demands) {
    for (const PageImage& image : pager_->table().overlapping(demand.cells)) {
      CellBox& cells = wanted[image.page][demand.rank];
      cells = cells.joined(demand.cells.shifted(-image.shift).clipped(image.page->cells));
    }
  }
  std::map<const Page*, gpu::Readback> readbacks;
  for (const auto& [page, parts] : wanted)
    if (page->on_gpu) readbacks.emplace(page, context_->queue().read(pager_->gpu_range(*page)));

  std::vector<Page*> sent;
  std::vector<Shipment> shipments;
  for (const auto& [page, parts] : wanted) {
    Ranks::Message records =
        page->on_gpu ? std::move(readbacks.at(page)).bytes() : ranks::to_message(pager_->host_words(*page));
    for (const auto& [rank, cells] : parts)
      ship(*page, rank == parts.rbegin()->first ? std::exchange(records, {}) : records, {cells, rank},
           shipments);
    sent.push_back(page);
  }
  for (const Shipment& shipment : communicator_->all_gather_lists(std::move(shipments))) {
    if (shipment.to != communicator_->rank()) continue;
    awaited_.push_back({shipment.from, pager_->make_room(shipment.cells, shipment.count)});
    for (Page* page : awaited_.back().pages) page->is_ghost = true;
  }
  seconds_ += seconds_since(start);
  return sent;
}

void Exchange::finish() {
  if (awaited_.empty()) return;
  const Clock::time_point start = Clock::now();
  for (const auto& [from, pages] : std::exchange(awaited_, {}))
    pager_->fill(pages, ranks::items_in<std::uint32_t>(communicator_->receive(from)));
  seconds_ += seconds_since(start);
}

}  // namespace myriad::space
