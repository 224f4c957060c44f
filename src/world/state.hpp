#pragma once

#include "fluid/probes.hpp"
#include "myriad/world.hpp"
#include "world/layout.hpp"
#include "world/stepper.hpp"

namespace myriad {

struct World::State {
  State(const Device& device, Scene description);

  /// Streams the particles to the host, and throws if their number is not what the counts say.
  void read(const std::function<void(std::span<const space::StoredParticle>)>& receive) const;
  std::uint64_t alive() const { return seeded - stepper.removed(); }

  std::shared_ptr<gpu::Context> context;
  Scene scene;
  world::Layout layout;
  fluid::ModelBuffers constants;
  space::Partition partition;
  std::uint64_t seeded;
  world::Stepper stepper;
  fluid::Probes probes;
  double wall_seconds = 0;

 private:
  std::uint64_t seed() const;
};

}  // namespace myriad
