#pragma once

#include "deformable/network.hpp"

namespace myriad::deformable {

/// A coarse level of "deformable/implicit/blocks.wgsl".
struct CoarseLevel {
  std::uint32_t nodes = 0;
  std::vector<gpu::Row> parents;   ///< Of each node of the level below
  std::vector<gpu::Row> children;  ///< See "deformable/implicit/restrict.wgsl"
  double rate = 0;                 ///< 1/s^2; the greatest stiffness over mass of a node that has neighbours

  bool is_enough_for(double substep) const { return coarse_margin * rate * stable_square(substep) <= 1; }
};

/// Coarsens the network's springs by smoothed aggregation (Vaněk, Mandel & Brezina 1996), until a level is
/// enough for the substep.
std::vector<CoarseLevel> levels_for(const Network& network, double substep);

}  // namespace myriad::deformable
