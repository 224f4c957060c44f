#include "support/worlds.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace myriad::test {

Scene tank(const Vec3& size, const Vec3& water, double spacing) {
  Scene scene;
  scene.simulation.duration = 1;
  scene.simulation.dimensions = size[1] == 0 ? 2 : 3;
  scene.domain.max = size;
  scene.fluid.solver = solver_under_test();
  scene.fluid.spacing = spacing;
  scene.fluid.volumes = {{Box{{}, water}}};
  return scene;
}

// Incompressible water first hangs, for the time that air takes to get in from the sides.
void expect_free_fall(World& world) {
  world.advance_to(tests_flip() ? 0.2 : 0);
  const std::vector<FluidParticle> before = particles_of(world);
  const double seconds = tests_flip() ? 0.05 : 0.2;
  world.advance_to(world.time() + seconds);
  const std::vector<FluidParticle> after = particles_of(world);
  for (std::size_t index = 0; index < after.size(); ++index)
    ASSERT_NEAR((before[index].velocity[2] - after[index].velocity[2]) / (gravity * seconds), 1, 0.1);
}

Scene any_scene(std::mt19937& random) {
  const auto between = [&](double low, double high) {
    return low + (high - low) * 0x1p-32 * static_cast<double>(random());
  };
  const auto one_in = [&](unsigned chances) { return random() % chances == 0; };
  const bool flat = !one_in(3);
  const Vec3 size{between(1, 1.5), flat ? 0 : between(0.8, 1), 1.5};
  const Vec3 water{between(0.8, 1), size[1], between(0.8, 1)};
  Scene scene = tank(size, water, flat ? 0.011 : 0.05);
  scene.fluid.volumes[0].velocity = {between(-4, 4), between(-4, 4), between(-4, 4)};
  scene.fluid.volumes.push_back({Sphere{{between(0, 1), 0.3, 1.25}, 0.2}, {between(-4, 4), 0, -4}});
  scene.fluid.sound_speed = 40;
  scene.fluid.smoothing = between(1.1, 1.4);
  scene.domain.no_slip = one_in(2);
  scene.domain.periodic[0] = one_in(2);
  scene.domain.open_min[2] = one_in(2);
  const double plate = between(0.2, 0.8);
  scene.colliders = {{Sphere{{between(0, 1), 0.3, between(0, 1)}, 0.15}},
                     {Box{{plate, 0.1, 0}, {plate + (one_in(2) ? 0 : 0.2), 0.5, 0.4}}}};
  scene.probes = {{"p", PressureAt{{between(0, 1), 0.3, 0.5}}}, {"h", HeightAt{between(0, 1), 0.3}}};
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
