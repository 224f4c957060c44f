#pragma once

#include "space/store/plan.hpp"

namespace myriad::space {

struct AssignedChunk {
  CellBox box;
  int rank = 0;
  std::uint64_t capacity = 0;  ///< The count of every bin that the box touches
};

/// Gives each rank a stretch of a Hilbert curve through the boxes, with an equal share of the particles.
/// A box in which a stretch ends is cut there, so even a single box is shared. The boxes must be disjoint.
std::vector<AssignedChunk> assign_chunks(std::vector<CellBox> boxes, const Histogram& histogram, int ranks);

}  // namespace myriad::space
