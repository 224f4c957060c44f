#pragma once
// Fluid that is given particle by particle.

#include "fluid/model.hpp"
#include "space/store/plan.hpp"

namespace myriad::fluid {

using Seeds = std::vector<space::StoredParticle>;

/// Adds those of a volume's points that lie in the domain. The nth has the id `first_id` + n.
void add_seeds(const Model& model, const FluidVolume& volume, std::uint64_t first_id, Seeds& seeds);

inline glm::ivec3 cell_of(const space::StoredParticle& seed) {
  return seed.units >> std::int64_t{geometry::cell_bits};
}

inline std::array<int, 3> order_of(glm::ivec3 cell) {
  return {cell.z, cell.y, cell.x};
}

/// Puts them in the order of their cells.
void arrange(Seeds& seeds);
/// These take arranged seeds. The first keeps one of those in the same place, and the second throws a
/// SceneError.
void drop_repeats(Seeds& seeds);
void refuse_crowding(const Model& model, const Seeds& seeds);

space::Histogram take_histogram(const Seeds& seeds, std::uint32_t brick_bits);

}  // namespace myriad::fluid
