#pragma once

#include "fluid/lattice.hpp"

namespace myriad::world {

/// A scene fitted to a device, worked out on the host before anything is allocated.
struct Layout {
  /// Throws a SceneError for a bad scene, and an InputError for one that the device cannot hold.
  Layout(gpu::Context& context, const Scene& scene);

  fluid::Model model;
  std::vector<fluid::Lattice> lattices;
  space::ChunkLimits limits;
  space::Plan plan;
  std::uint64_t gpu_bytes = 0;
};

/// Throws a SceneError if seeding left no particle.
void require_particles(std::uint64_t seeded);

}  // namespace myriad::world
