#pragma once

#include "myriad/world.hpp"

namespace myriad::test {

/// The first step of the method in docs/flip.md, in f64 on a dense grid, and without the evening of the
/// density. The scene is a cube from the origin, is periodic along every axis, and has no solids.
std::vector<FluidParticle> flip_reference_step(const Scene& scene, std::vector<FluidParticle> particles,
                                               double seconds);

}  // namespace myriad::test
