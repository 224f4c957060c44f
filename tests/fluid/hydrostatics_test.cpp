#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "support/evidence.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

double hydrostatic_bound() {
  return tests_flip() ? 0.01 : 0.03;
}

// Holds the pressure at each point at every sample. Speeds are those of the lattice coming loose.
void expect_hydrostatic(Scene scene, double level, const std::vector<Vec3>& points, double seconds) {
  for (const Vec3& point : points)
    scene.probes.push_back({std::to_string(scene.probes.size()), PressureAt{point}});
  World world(Device(), scene);
  for (int sample = 0; sample <= 10; ++sample) {
    world.advance_to(seconds * sample / 10);
    const auto readings = world.read_probes();
    for (std::size_t probe = 0; probe < points.size(); ++probe) {
      SCOPED_TRACE(fmt::format("probe {} at {} s", probe, world.time()));
      expect_error(
          fmt::format(
              "A still tank in {}D for {} s: each sample of pressure, inside and on walls, against ρgh",
              scene.simulation.dimensions, seconds),
          readings[probe][0] / (water_density * gravity * (level - points[probe][2])) - 1,
          hydrostatic_bound());
    }
  }
  EXPECT_LT(highest_speed(world), 0.1 * std::sqrt(gravity * level));
}

MYRIAD_TEST_EACH_SOLVER(StillTank, ReadsRhoGHInsideAndOnWalls) {
  expect_hydrostatic(tank({0.2, 0.16, 0.4}, {0.2, 0.16, 0.3}, 0.02), 0.3,
                     {{0.1, 0.08, 0.15}, {0.1, 0.08, 0}, {0, 0.08, 0.1}, {0.2, 0.16, 0.05}, {0, 0, 0}}, 1);
}

MYRIAD_TEST_EACH_SOLVER(StillTank, ReadsRhoGHInTwoDimensions) {
  expect_hydrostatic(tank({1.2, 0, 3}, {1.2, 0, 2}, 0.08), 2,
                     {{0.5, 0, 1}, {0.5, 0, 0}, {0, 0, 0.7}, {1.2, 0, 0}}, 5);
}

// Edges push the lattice about at first, and the tank then rings with sound of period 4 H / c = 0.05 s.
MYRIAD_TEST_EACH_SOLVER(StillTank, ReadsRhoGHOnColliders) {
  Scene scene = tank({0.6, 0, 0.4}, {0.6, 0, 0.3}, 0.01);
  scene.colliders = {{Box{{0.1, 0, 0}, {0.2, 0, 0.1}}}, {Box{{0.4, 0, 0}, {0.4, 0, 0.15}}}};
  scene.probes = {{"side", PressureAt{{0.1, 0, 0.05}}},
                  {"top", PressureAt{{0.15, 0, 0.1}}},
                  {"plate", PressureAt{{0.4, 0, 0.05}}}};
  const std::array depths{0.25, 0.2, 0.25};
  World world(Device(), scene);
  for (int window = 1; window <= 8; ++window) {
    const std::vector<double> means = mean_readings(world, 0.1 * window, 10);
    for (std::size_t probe = 0; probe < means.size(); ++probe)
      expect_error("A still tank: pressure on a box and a plate, as means over 0.1 s",
                   means[probe] / (water_density * gravity * depths.at(probe)) - 1, hydrostatic_bound());
  }
}

MYRIAD_TEST_EACH_SOLVER(LongStillTank, ReadsRhoGHForTenSeconds) {
  expect_hydrostatic(tank({0.3, 0.3, 0.5}, {0.3, 0.3, 0.4}, 0.02), 0.4,
                     {{0.15, 0.15, 0.2}, {0.15, 0.15, 0}, {0, 0.15, 0.1}, {0, 0, 0}}, 10);
}

MYRIAD_TEST_EACH_SOLVER(StillTank, SettlesAtVolumeOverAreaWithNoGapAtTheWalls) {
  constexpr double spacing = 0.01;
  Scene scene = tank({0.3, 0, 0.4}, {0.15, 0, 0.24}, spacing);
  scene.fluid.viscosity = 5e-3;
  scene.domain.no_slip = true;
  scene.probes = {{"middle", HeightAt{0.15}}, {"wall", HeightAt{0}}};
  // FLIP keeps the film that a no-slip wall holds up, and a gauge there counts it.
  if (tests_flip()) scene.probes.pop_back();
  World world(Device(), scene);
  world.advance_to(2.5);
  for (const double level : mean_readings(world, 3, 10))
    expect_error("The level of water that has settled, against volume / area", (level - 0.12) / spacing, 0.5,
                 "spacings");
  double mean_height = 0;
  const auto particles = particles_of(world);
  for (const FluidParticle& particle : particles)
    mean_height += particle.position[2] / static_cast<double>(particles.size());
  EXPECT_NEAR(2 * mean_height, 0.12, 0.5 * spacing);
}

// Linear theory: omega^2 = g k tanh(k H). A tilt of gravity sets the first mode swinging.
MYRIAD_TEST_EACH_SOLVER(Sloshing, HasThePeriodOfLinearTheory) {
  constexpr double width = 0.4;
  constexpr double depth = 0.2;
  Scene scene = tank({width, 0, 0.3}, {width, 0, depth}, 0.01);
  scene.simulation.gravity = {1, 0, -gravity};
  World world(Device(), scene);
  const double k = std::numbers::pi / width;
  const double period = 2 * std::numbers::pi / std::sqrt(gravity * k * std::tanh(k * depth));
  double farthest = 0;
  double turning_time = 0;
  for (int sample = 30; sample < 70; ++sample) {
    world.advance_to(period * sample / 100);
    double moment = 0;
    for (const FluidParticle& particle : particles_of(world)) moment += particle.position[0];
    if (moment > farthest) turning_time = world.time();
    farthest = std::max(farthest, moment);
  }
  expect_error("The period of sloshing against linear theory, in steps of 2%", 2 * turning_time / period - 1,
               0.05);
}

}  // namespace
}  // namespace myriad::test
