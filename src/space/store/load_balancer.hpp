#pragma once

#include <functional>

#include "space/store/assignment.hpp"

namespace myriad::space {

/// Knows the fluid's chunks and their ranks, and when the ranks have grown uneven. It is alike on all of
/// them.
class LoadBalancer {
 public:
  explicit LoadBalancer(int ranks) : ranks_(ranks) {}

  /// A single rank takes the plan as it is, and asks for no histogram.
  void assign(const Plan& plan, const std::function<Histogram()>& histogram);
  const std::vector<AssignedChunk>& chunks() const { return chunks_; }
  /// For work that has no place in the assignment.
  int next_in_turn() { return turn_ = (turn_ + 1) % ranks_; }

  /// After each sweep: the busiest rank's particles over the mean.
  void note(double imbalance);
  bool is_uneven() const;

  std::uint64_t peak_chunks() const { return peak_chunks_; }
  double peak_imbalance() const { return peak_imbalance_; }

 private:
  int ranks_;
  int turn_ = 0;
  std::vector<AssignedChunk> chunks_;
  std::uint64_t peak_chunks_ = 0;
  double imbalance_ = 1;
  double best_imbalance_ = 1;  ///< Since the assignment
  double peak_imbalance_ = 1;
};

}  // namespace myriad::space
