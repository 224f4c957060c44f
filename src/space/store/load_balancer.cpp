#include "space/store/load_balancer.hpp"

#include <algorithm>
#include <limits>

namespace myriad::space {
namespace {

// An assignment costs a histogram. It is measured against the last one, since whole layers of cells cannot
// always be shared evenly.
constexpr double tolerated_growth = 1.05;

}  // namespace

void LoadBalancer::assign(const Plan& plan, const std::function<Histogram()>& histogram) {
  chunks_.clear();
  std::vector<geometry::CellBox> boxes;
  for (const PlannedChunk& chunk : plan.chunks) {
    chunks_.push_back({chunk.box, 0, chunk.capacity});
    boxes.push_back(chunk.box);
  }
  if (ranks_ > 1) chunks_ = assign_chunks(std::move(boxes), histogram(), ranks_);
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
