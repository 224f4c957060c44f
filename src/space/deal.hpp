#pragma once

#include "space/plan.hpp"

namespace myriad::space {

struct DealtChunk {
  CellBox box;
  int rank = 0;
  std::uint64_t capacity = 0;  ///< The count of every tally that the box touches
};

/// Gives each rank a stretch of a Hilbert curve through the boxes, with an equal share of the particles.
/// A box in which a stretch ends is cut there, so even a single box is shared. The boxes must be disjoint.
std::vector<DealtChunk> deal_chunks(std::vector<CellBox> boxes, const Census& census, int ranks);

}  // namespace myriad::space
