#include <cmath>

#include "myriad/error.hpp"
#include "particles/support.hpp"
#include "support/homes.hpp"

namespace myriad::test {
namespace {

/// The share of the way to the stirrer's velocity that a point at rest comes in a time.
double share_gained(const Stirrer& stirrer, const Vec3& point, double seconds) {
  const double apart = glm::distance(to_vector(point), to_vector(stirrer.center)) / stirrer.radius;
  return 1 - std::exp(-stirrer.rate * std::max(1 - apart * apart, 0.0) * seconds);
}

Scene weightless_water() {
  Scene scene = tank({0.6, 0, 0.6}, {0.6, 0, 0.6}, 0.02);
  scene.simulation.gravity = {};
  scene.domain.periodic = {true, false, true};
  scene.fluid.sound_speed = 20;
  return scene;
}

TEST(Stirrer, GivesWaterTheVelocityOfItsEquationAcrossAPeriodicSide) {
  World world(Device(), weightless_water());
  const Stirrer stirrer{.center = {0, 0, 0.3}, .radius = 0.2, .velocity = {1, 0, -0.5}};
  world.set_stirrer(stirrer);
  world.advance_to(1, 1);
  for (FluidParticle particle : particles_of(world)) {
    if (particle.position[0] > 0.3) particle.position[0] -= 0.6;
    const double share = share_gained(stirrer, particle.position, world.time());
    ASSERT_NEAR(particle.velocity[0], share, 2e-5);
    ASSERT_NEAR(particle.velocity[2], -0.5 * share, 2e-5);
  }
  EXPECT_GT(highest_speed(world), 0.01);
}

TEST(Stirrer, CannotBlowTheWaterUp) {
  World world(Device(), tank({0.6, 0, 0.4}, {0.6, 0, 0.2}, 0.02));
  world.set_stirrer(
      Stirrer{.center = {0.5, 0, 0.1}, .radius = 0.3, .velocity = {5000, 0, -5000}, .rate = 1e9});
  world.advance_to(0.2);
  EXPECT_GT(highest_speed(world), 0.3);
  EXPECT_LT(highest_speed(world), 0.3 * world.statistics().sound_speed);
}

MYRIAD_TEST_EACH_SOLVER(Stirrer, GivesTheSameHashInChunksAndPagesAndLeavesNoTraceOnceCleared) {
  Scene scene = tank({1.2, 0, 0.8}, {1.2, 0, 0.5}, 0.01);
  scene.particles = {{5000, Box{{0.4, 0, 0.5}, {0.8, 0, 0.7}}}};
  const Stirrer stirrer{.center = {0.6, 0, 0.4}, .radius = 0.3, .velocity = {1, 0, 1}};
  const auto run = [&](const Device& device, const std::optional<Stirrer>& kept) {
    World world(device, scene);
    world.set_stirrer(stirrer);
    world.set_stirrer(kept);
    world.advance_to(0.005);
    return world;
  };
  const Device whole;
  const std::string stirred = run(whole, stirrer).state_hash();
  const World chunked = run(Device({.max_binding_bytes = min_binding_bytes}), stirrer);
  const World paged = run(Device(least_memory_for(scene)), stirrer);
  EXPECT_GT(chunked.statistics().chunks, 2);
  EXPECT_GT(paged.statistics().paged_bytes, 0);
  EXPECT_EQ(chunked.state_hash(), stirred);
  EXPECT_EQ(paged.state_hash(), stirred);

  World untouched(whole, scene);
  untouched.advance_to(0.005);
  EXPECT_NE(untouched.state_hash(), stirred);
  EXPECT_EQ(run(whole, std::nullopt).state_hash(), untouched.state_hash());
}

TEST(Stirrer, WakesTheWaterNearIt) {
  Scene scene = tank({4, 0, 0.4}, {4, 0, 0.2}, 0.02);
  scene.simulation.sleep = true;
  World world(Device(), scene);
  world.advance_to(0.2);
  ASSERT_EQ(world.statistics().asleep, 2000);
  world.set_stirrer(Stirrer{.center = {0.5, 0, 0.15}, .velocity = {0, 0, 1}});
  world.advance_to(0.23);
  EXPECT_GT(highest_speed(world), 0.2);
  EXPECT_THAT(world.statistics().asleep, testing::AllOf(testing::Gt(500), testing::Lt(1800)));
}

TEST(Stirrer, RefusesBadValuesByName) {
  World world(Device(), weightless_water());
  const auto setting = [&](const Stirrer& stirrer) {
    return [&world, stirrer] { world.set_stirrer(stirrer); };
  };
  EXPECT_THAT(setting({.center = {std::nan(""), 0, 0}}), throws<InputError>("stirrer.center"));
  EXPECT_THAT(setting({.radius = 0}), throws<InputError>("stirrer.radius"));
  EXPECT_THAT(setting({.velocity = {0, 0, 1e5}}), throws<InputError>("stirrer.velocity"));
  EXPECT_THAT(setting({.rate = -1}), throws<InputError>("stirrer.rate"));
}

MYRIAD_IN_BOTH_PRECISIONS(StirredParticles);

TEST_P(StirredParticles, GainTheVelocityOfItsEquationAndKeepItOnceItIsCleared) {
  scene.simulation.gravity = {};
  const Stirrer stirrer{.center = {2.1, 2, 2}, .radius = 0.2, .velocity = {0, 3, 0}};
  const double step = scene.simulation.particle_step;
  World world(device, scene);
  const auto before = plain_of(world);
  world.set_stirrer(stirrer);
  world.advance_to(step);
  world.set_stirrer(std::nullopt);
  world.advance_to(3 * step);
  const auto after = plain_of(world);
  ASSERT_EQ(after.size(), cloud().count);
  for (std::size_t index = 0; index < after.size(); ++index)
    ASSERT_NEAR(after[index].velocity[1], 3 * share_gained(stirrer, before[index].position, step), 1e-3);
}

}  // namespace
}  // namespace myriad::test
