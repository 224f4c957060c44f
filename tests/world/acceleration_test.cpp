#include <cmath>
#include <numbers>

#include "support/evidence.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

// Ramped over one period of the first mode, the acceleration leaves no slosh.
MYRIAD_TEST_EACH_SOLVER(Acceleration, TiltsTheSurfaceOfATank) {
  Scene scene = tank({0.6, 0, 0.5}, {0.6, 0, 0.24}, 0.02);
  const double wavenumber = std::numbers::pi / 0.6;
  const double period = 2 * std::numbers::pi / std::sqrt(gravity * wavenumber * std::tanh(wavenumber * 0.24));
  scene.simulation.acceleration = {{0, {}}, {period, {2, 0, 0}}};
  scene.probes = {{"back", HeightAt{0.1}}, {"front", HeightAt{0.5}}};
  World world(Device(), scene);
  world.advance_to(period);
  const std::vector<double> levels = mean_readings(world, 2 * period, 12);
  expect_error("A tank that accelerates: the slope of its surface",
               (levels[0] - levels[1]) / 0.4 / (2 / gravity) - 1, 0.05);
}

// The record is far finer than any step.
TEST(Acceleration, GivesBodiesAndPlainParticlesItsWholeImpulse) {
  Scene scene;
  scene.simulation = {.duration = 1, .gravity = {}};
  scene.domain = {{-5, -5, -5}, {5, 5, 5}};
  for (int row = 0; row <= 2000; ++row)
    scene.simulation.acceleration.push_back({0.1 + 1e-4 * row, {0, row % 2 == 1 ? 20.0 : 0, 0}});
  scene.bodies = {{"ball", Sphere{{}, 0.1}, 500}};
  scene.particles = {{.count = 1, .shape = Sphere{{2, 0, 0}, 0.1}}};
  World world(Device(), scene);
  world.advance_to(0.5);
  EXPECT_NEAR(world.read_bodies()[0].velocity[1], -2, 0.002);
  world.read_particles(
      [](std::span<const PlainParticle> all) { EXPECT_NEAR(all[0].velocity[1], -2, 0.002); });
}

// Without fluid, a step is `particle_step`.
TEST(Epochs, MoveCollidersAsExactlyAfterThreeHoursAsAtTheStart) {
  constexpr double late = 10800.3;
  Scene scene;
  scene.simulation = {.duration = 2 * late, .particle_step = 1000};
  scene.domain = {{-5, -5, -5}, {5, 5, 5}};
  scene.particles = {{.count = 1, .shape = Sphere{{4, 4, 4}, 0.1}, .motion = {.lifetime = 1e-3}}};
  const Box box{{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
  scene.colliders = {{box, "swings", Motion{.amplitude = {1, 0, 0}, .frequency = 0.77}},
                     {box, "spins", Motion{.spin = {0, 0, 123}}},
                     {box, "follows", Motion{.table = {{late, {}}, {late + 0.01, {1, 0, 0}}}}}};
  World world(Device(), scene);
  for (const double after : {0.0012, 0.0014, 0.0077}) {
    world.advance_to(late + after);
    const std::vector<BodyState> states = world.read_bodies();
    EXPECT_NEAR(states[0].position[0], std::sin(2 * std::numbers::pi * 0.77 * world.time()), 1e-4);
    EXPECT_NEAR(std::abs(states[1].orientation[0]),
                std::abs(std::cos(123 * std::numbers::pi / 360 * world.time())), 1e-4);
    EXPECT_NEAR(states[2].position[0], after / 0.01, 1e-3);
  }
}

}  // namespace
}  // namespace myriad::test
