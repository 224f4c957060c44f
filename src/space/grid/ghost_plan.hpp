#pragma once

#include <span>
#include <vector>

#include "base/crew.hpp"
#include "ranks/communicator.hpp"
#include "space/grid/tiling.hpp"

namespace myriad::space {

/// How a tile of another rank meets this rank's work. A mask has a bit for each of `sides_of_a_tile`.
struct Contact {
  TileName name;
  std::uint32_t near = 0;    ///< The sides on which this rank works on the next tile
  std::uint32_t beside = 0;  ///< The faces at which it works on the next tile's parent
  bool is_child = false;     ///< Whether it works on this one's parent
  bool is_shared = false;    ///< Whether both have filled a part of it; the rest are then unset
};

/// The ways to the 26 tiles round one, and to itself.
inline constexpr geometry::CellBox sides_of_a_tile{{-1, -1, -1}, {2, 2, 2}};

constexpr std::uint32_t bit_of(glm::ivec3 side) {
  return 1U << static_cast<std::uint32_t>(13 + side.x + 3 * side.y + 9 * side.z);
}

/// Which tiles the ranks need of each other in one step.
///
/// A rank works on the tiles that its particles have filled and on their ancestors, and on every tile of the
/// coarsest levels. Ranks that share a tile all do the same work on it, and the lowest of them owns it. A
/// tile that a rank only reads is a ghost, whose cells come from its owner.
class GhostPlan {
 public:
  GhostPlan() = default;
  /// Every rank must call it, with the tiles that it has and their `counts`.
  GhostPlan(const ranks::Communicator& communicator, base::Crew& crew, const GridExtent& extent,
            const Tiling& tiling, std::span<const HeldTile> own, const TileCounts& counts);

  /// The tiles to add, and those that another rank owns.
  const std::vector<ForeignTile>& foreign() const { return foreign_; }
  /// With those. If they have overflowed, the slots are of no use.
  const TileCounts& counts() const { return counts_; }

  struct Link {
    Contact contact;
    std::uint32_t slot;
  };
  /// By the other rank. What one sends lies in the order in which the other receives it.
  using Links = std::vector<std::vector<Link>>;
  const Links& sent() const { return sent_; }
  const Links& received() const { return received_; }
  /// The slots that are sent, each once.
  std::vector<std::uint32_t> border() const;

 private:
  std::vector<ForeignTile> foreign_;
  TileCounts counts_;
  Links sent_;
  Links received_;
};

}  // namespace myriad::space
