#include "space/store/load_balancer.hpp"

#include <algorithm>
#include <limits>

namespace myriad::space {
namespace {

// An assignment costs a histogram. It is measured against the last one, since whole layers of cells cannot
// always be shared evenly.
constexpr double tolerated_growth = 1.05;

// Few enough bins for every rank to gather, and to place the cuts by.
Histogram sketch_of(const Histogram& own, std::uint32_t brick_bits) {
  constexpr std::size_t most_bins = 8192;
  auto bits = static_cast<int>(brick_bits);
  Histogram sketch = clusters_of(own, own.size() > most_bins ? ++bits : bits);
  while (sketch.size() > most_bins) sketch = clusters_of(sketch, ++bits);
  return sketch;
}

// What the plan of a subdomain depends on, from whichever rank holds it.
Histogram trade_bins(const ranks::Communicator& communicator, const geometry::Grid& grid,
                     const ChunkLimits& limits, std::span<const CellBox> subdomains, const Histogram& own) {
  const glm::ivec3 reach = std::max(limits.table.halo, limits.margin_cells) * grid.axes();
  CellBox bounds;
  for (const Bin& bin : own) bounds = bounds.joined(bin.cells);
  std::vector<Histogram> offers;
  for (const CellBox& subdomain : subdomains) {
    std::vector<CellBox> near;  // With its periodic images
    if (!subdomain.empty())
      for (const glm::ivec3& shift : grid.shifts_onto(subdomain.grown(reach), bounds))
        near.push_back(subdomain.grown(reach).shifted(shift));
    Histogram& offer = offers.emplace_back();
    if (near.empty()) continue;
    std::ranges::copy_if(own, std::back_inserter(offer), [&](const Bin& bin) {
      return std::ranges::any_of(near, [&](const CellBox& cells) { return cells.overlaps(bin.cells); });
    });
  }
  Histogram bins = std::move(offers[communicator.rank()]);
  for (const Histogram& more : communicator.all_to_all(offers))
    bins.insert(bins.end(), more.begin(), more.end());
  return bins;
}

}  // namespace

double LoadBalancer::plan(const ChunkLimits& limits, Histogram own, const Newborns& newborns) {
  CellBox subdomain = grid_->cells();
  if (communicator_->is_spread()) {
    const std::vector<CellBox> subdomains =
        bisection_.divide(grid_->cells(), communicator_->all_gather_lists(sketch_of(own, limits.brick_bits)),
                          communicator_->size());
    own = trade_bins(*communicator_, *grid_, limits, subdomains, own);
    subdomain = subdomains[communicator_->rank()];
  }
  const Plan plan = plan_chunks(*grid_, limits, std::move(own), newborns, subdomain);
  std::vector<AssignedChunk> chunks;
  chunks.reserve(plan.chunks.size());
  for (const auto& [box, capacity] : plan.chunks) chunks.push_back({box, communicator_->rank(), capacity});
  take(communicator_->all_gather_lists(std::move(chunks)));
  return communicator_->min(plan.free_travel);
}

void LoadBalancer::assign(std::span<const PlannedChunk> chunks, const Histogram& weights) {
  const std::vector<CellBox> subdomains = bisection_.divide(grid_->cells(), weights, communicator_->size());
  std::vector<AssignedChunk> parts;
  for (int rank = 0; rank < communicator_->size(); ++rank)
    for (const auto& [box, capacity] : chunks)
      if (const CellBox part = box.clipped(subdomains[rank]); !part.empty())
        parts.push_back({part, rank, capacity});
  take(std::move(parts));
}

void LoadBalancer::take(std::vector<AssignedChunk> chunks) {
  chunks_ = std::move(chunks);
  peak_chunks_ = std::max<std::uint64_t>(peak_chunks_, chunks_.size());
  best_imbalance_ = std::numeric_limits<double>::infinity();
}

void LoadBalancer::note(double imbalance) {
  imbalance_ = imbalance;
  best_imbalance_ = std::min(best_imbalance_, imbalance);
  peak_imbalance_ = std::max(peak_imbalance_, imbalance);
}

bool LoadBalancer::is_uneven() const {
  return imbalance_ > tolerated_growth * best_imbalance_;
}

}  // namespace myriad::space
