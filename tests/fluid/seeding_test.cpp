#include <algorithm>
#include <cmath>
#include <numbers>

#include "myriad/error.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

double least_distance(const std::vector<FluidParticle>& particles) {
  double least = 1;
  for (auto one = particles.begin(); one != particles.end(); ++one) {
    for (auto other = particles.begin(); other != one; ++other)
      least = std::min(least, glm::distance(to_vector(one->position), to_vector(other->position)));
  }
  return least;
}

// Calm is 15% of the speed of a fall through the water's depth.
void expect_calm(World& world, double depth) {
  for (int sample = 1; sample <= 5; ++sample) {
    world.advance_to(0.06 * sample);
    EXPECT_LT(highest_speed(world), 0.15 * std::sqrt(2 * gravity * depth)) << "at " << world.time() << " s";
  }
}

TEST(Seeding, StartsHalfASpacingInsideABox) {
  Scene scene = tank({1, 1, 1}, {}, 0.05);
  scene.fluid.volumes = {{Box{{0.13, 0.2, 0.31}, {0.33, 0.35, 0.41}}, {1, 2, 3}}};
  const Device device;
  const auto particles = particles_of(World(device, scene));
  ASSERT_EQ(particles.size(), 4 * 3 * 2);
  EXPECT_EQ(estimate(device, scene).particles, particles.size());
  EXPECT_LT(glm::distance(to_vector(particles.front().position), {0.155, 0.225, 0.335}), 1e-6);
  EXPECT_LT(glm::distance(to_vector(particles.back().position), {0.305, 0.325, 0.385}), 1e-6);
  EXPECT_THAT(particles.back().velocity, testing::ElementsAre(1, 2, 3));
}

TEST(Seeding, FillsASphereToItsVolume) {
  Scene scene = tank({1, 1, 1}, {}, 0.02);
  scene.fluid.volumes = {{Sphere{{0.5, 0.5, 0.5}, 0.25}}};
  const auto seeded = static_cast<double>(World(Device(), scene).statistics().seeded);
  EXPECT_NEAR(seeded * std::pow(0.02, 3) / (4 * std::numbers::pi / 3 * std::pow(0.25, 3)), 1, 0.02);
}

MYRIAD_TEST_EACH_SOLVER(Seeding, LeavesASphereInsideAVolumeDryAndTheWaterCalm) {
  Scene scene = tank({0.28, 0.24, 0.4}, {0.28, 0.24, 0.26}, 0.02);
  scene.colliders = {{Sphere{{0.143, 0.118, 0.11}, 0.07}}};
  World world(Device(), scene);
  for (const FluidParticle& particle : particles_of(world))
    ASSERT_GT(glm::distance(to_vector(particle.position), {0.143, 0.118, 0.11}), 0.07);
  expect_calm(world, 0.26);
}

MYRIAD_TEST_EACH_SOLVER(Seeding, FillsOverlappingVolumesOnceAndTheWaterStaysCalm) {
  Scene scene = tank({0.3, 0.12, 0.3}, {0.187, 0.12, 0.2}, 0.02);
  scene.fluid.volumes.push_back({Box{{0.073, 0, 0}, {0.3, 0.12, 0.2}}});
  scene.fluid.volumes.push_back({Sphere{{0.15, 0.06, 0.1}, 0.05}});
  World world(Device(), scene);
  EXPECT_EQ(world.statistics().seeded, 15 * 6 * 10);
  EXPECT_NEAR(least_distance(particles_of(world)), 0.02, 1e-6);
  expect_calm(world, 0.2);
}

TEST(Seeding, SaysWhenNoParticleFits) {
  Scene scene = tank({1, 0, 1}, {0.2, 0, 0.2}, 0.05);
  scene.colliders = {{Box{{0, 0, 0}, {0.5, 0, 0.5}}}};
  EXPECT_THAT([&] { World(Device(), scene); }, throws<SceneError>("fluid.volumes", "inside a collider"));
}

}  // namespace
}  // namespace myriad::test
