#pragma once

#include "space/grid/routes.hpp"

namespace myriad::space {

/// The cells that one dispatch packs or unpacks, one rank's after another's.
struct PatchList {
  struct Room {
    std::uint64_t texels;
    std::uint64_t patches;
  };
  struct Run {
    int rank;
    std::uint32_t texels;
  };
  std::vector<Patch> patches;
  std::vector<Run> runs;
  std::uint32_t texels = 0;
};

/// What a route takes of the tiles of one level.
std::vector<PatchList> list_patches(const GhostPlan::Links& links, const GridExtent& extent, GhostRoute route,
                                    std::uint32_t level, const PatchList::Room& room);

}  // namespace myriad::space
