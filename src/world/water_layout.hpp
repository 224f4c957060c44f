#pragma once

#include "fluid/inlet.hpp"
#include "fluid/lattice.hpp"

namespace myriad::world {

/// A valid scene's fluid, fitted to a device.
struct WaterLayout {
  /// Throws an InputError if it needs more than `available` bytes of the GPU's.
  WaterLayout(gpu::Context& context, const Scene& scene, double available);

  fluid::Model model;
  std::vector<fluid::Lattice> lattices;
  space::ChunkLimits limits;
  std::vector<fluid::Inlet> inlets;
  space::Census newborns;
  space::Plan plan;
  std::uint64_t gpu_bytes = 0;
};

/// Throws a SceneError if the volumes left no particle.
void require_particles(const Scene& scene, std::uint64_t seeded);

}  // namespace myriad::world
