#pragma once

#include "fluid/probes.hpp"
#include "world/stepper.hpp"
#include "world/water_layout.hpp"

namespace myriad::world {

/// A world's fluid.
struct Water {
  Water(gpu::Context& context, const Scene& scene, const WaterLayout& fitted);

  /// Streams the particles to the host, and throws if their number is not what the counts say.
  void read(const std::function<void(std::span<const space::StoredParticle>)>& receive) const;
  std::uint64_t emitted() const { return inflow.emitted_by(stepper.ticks()); }
  std::uint64_t alive() const { return seeded + emitted() - stepper.removed(); }

  const WaterLayout* layout;
  fluid::ModelBuffers constants;
  fluid::Inflow inflow;
  space::Partition partition;
  std::uint64_t seeded;
  Stepper stepper;
  fluid::Probes probes;

 private:
  std::uint64_t seed(gpu::Context& context, const Scene& scene) const;
};

}  // namespace myriad::world
