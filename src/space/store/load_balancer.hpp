#pragma once

#include "ranks/communicator.hpp"
#include "space/store/bisection.hpp"

namespace myriad::space {

struct AssignedChunk {
  CellBox box;
  int rank = 0;
  std::uint64_t capacity = 0;  ///< As planned
};

/// Knows the fluid's chunks and their ranks, and when the ranks have grown uneven. It is alike on all of
/// them. The chunks of a rank lie in one box, its subdomain.
class LoadBalancer {
 public:
  /// The first two outlive it.
  LoadBalancer(const ranks::Communicator& communicator, const geometry::Grid& grid, const Seams& seams = {})
      : communicator_(&communicator), grid_(&grid), bisection_(seams) {}

  /// Every rank calls it with the particles that it holds, and plans the chunks of its own subdomain. Returns
  /// the free travel.
  double plan(const ChunkLimits& limits, Histogram own, const Newborns& newborns);
  /// Takes these chunks, and cuts them where subdomains meet. The `weights` are the same on every rank.
  void assign(std::span<const PlannedChunk> chunks, const Histogram& weights);
  const std::vector<AssignedChunk>& chunks() const { return chunks_; }
  /// For work that has no place in the assignment.
  int next_in_turn() { return turn_ = (turn_ + 1) % communicator_->size(); }

  /// After each sweep: the busiest rank's particles over the mean.
  void note(double imbalance);
  bool is_uneven() const;

  std::uint64_t peak_chunks() const { return peak_chunks_; }
  double peak_imbalance() const { return peak_imbalance_; }

 private:
  void take(std::vector<AssignedChunk> chunks);

  const ranks::Communicator* communicator_;
  const geometry::Grid* grid_;
  Bisection bisection_;
  int turn_ = 0;
  std::vector<AssignedChunk> chunks_;
  std::uint64_t peak_chunks_ = 0;
  double imbalance_ = 1;
  double best_imbalance_ = 1;  ///< Since the assignment
  double peak_imbalance_ = 1;
};

}  // namespace myriad::space
