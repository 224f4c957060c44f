#include "support/worlds.hpp"

#include <algorithm>

namespace myriad::test {

Scene tank(const Vec3& size, const Vec3& water, double spacing) {
  Scene scene;
  scene.simulation.duration = 1;
  scene.simulation.dimensions = size[1] == 0 ? 2 : 3;
  scene.domain.max = size;
  scene.fluid.spacing = spacing;
  scene.fluid.volumes = {{Box{{}, water}}};
  return scene;
}

std::vector<FluidParticle> particles_of(const World& world) {
  std::vector<FluidParticle> particles;
  world.read_fluid([&](auto block) { particles.insert(particles.end(), block.begin(), block.end()); });
  std::ranges::sort(particles, {}, &FluidParticle::id);
  return particles;
}

double highest_speed(const World& world) {
  double highest = 0;
  for (const FluidParticle& particle : particles_of(world))
    highest = std::max(highest, glm::length(to_vector(particle.velocity)));
  return highest;
}

std::vector<double> mean_readings(World& world, double until, int samples) {
  const double start = world.time();
  std::vector<double> means(world.scene().probes.size());
  for (int sample = 1; sample <= samples; ++sample) {
    world.advance_to(start + (until - start) * sample / samples);
    const auto readings = world.read_probes();
    for (std::size_t probe = 0; probe < means.size(); ++probe) means[probe] += readings[probe][0] / samples;
  }
  return means;
}

}  // namespace myriad::test
