#pragma once

#include <map>

#include "space/store/plan.hpp"

namespace myriad::space {

/// Recursive coordinate bisection (Berger & Bokhari 1987). Each cut is the plane that meets the fewest
/// particles, since those make the halos.
class Bisection {
 public:
  /// A cut moves to a seam if that hardly changes the shares.
  explicit Bisection(const Seams& seams = {}) : seams_(seams) {}

  /// Fills `cells` with a box for each rank, which may be empty. They have about equal shares of the
  /// particles, which are taken to be spread evenly over each bin.
  std::vector<CellBox> divide(const CellBox& cells, const Histogram& histogram, int ranks);

 private:
  void divide(const CellBox& cells, const Histogram& candidates, int ranks, std::vector<CellBox>& boxes);

  Seams seams_;
  std::map<std::size_t, int> axes_;  ///< Of the last cut below each rank
};

}  // namespace myriad::space
