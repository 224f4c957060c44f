#include <gtest/gtest.h>

#include <algorithm>

#include "geometry/grid.hpp"
#include "support/evidence.hpp"
#include "support/homes.hpp"
#include "support/meshes.hpp"
#include "support/thread_ranks.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

enum class Target : std::uint8_t { body, light_body, cloth, soft_body };

constexpr double drop_size = 0.02;

/// The worst error of the total momentum, as a share, once `water` has hit a target at 1 m/s.
double momentum_error(Target target, FluidVolume water) {
  Scene scene = tank({2, 2, 2}, {}, drop_size);
  scene.simulation.gravity = {};
  scene.domain.boundary = Boundary::open;
  water.velocity = {1, 0, 0};
  scene.fluid.volumes = {water};
  const Box block{{0.8, 0.92, 0.95}, {0.9, 1.08, 1.11}};
  if (target == Target::cloth) {
    scene.cloths = {{.name = "it",
                     .shape = Sheet{{0.8, 0.85, 0.87}, {0, 0.3, 0}, {0, 0, 0.3}, drop_size},
                     .areal_density = 2}};
  } else if (target == Target::soft_body) {
    scene.soft_bodies = {{.name = "it", .shape = block, .spacing = drop_size}};
  } else {
    scene.bodies = {{"it", block, target == Target::body ? 700.0 : 30.0}};
  }
  World world(Device(), scene);
  const double mass = water_density * std::pow(drop_size, 3);
  const glm::dvec3 before(mass * static_cast<double>(world.statistics().seeded), 0, 0);
  double worst = 0;
  for (int sample = 1; sample <= 5; ++sample) {
    world.advance_to(0.05 * sample);
    const glm::dvec3 solid = to_vector(
        (scene.bodies.empty() ? world.read_surfaces() : world.read_rigid_surfaces()).front().momentum);
    glm::dvec3 total = solid;
    for (const FluidParticle& particle : particles_of(world)) total += mass * to_vector(particle.velocity);
    if (sample > 1) {
      EXPECT_GT(solid.x, 0.01 * before.x);
      worst = std::max(worst, glm::distance(total, before) / before.x);
    }
  }
  return worst;
}

struct WaterHitting : testing::TestWithParam<Target> {};

TEST_P(WaterHitting, KeepsTheTotalMomentum) {
  const double worst = momentum_error(GetParam(), {Box{{0.6, 0.94, 0.94}, {0.76, 1.06, 1.06}}});
  expect_error(GetParam() == Target::light_body
                   ? "Momentum as water hits a body of 30 kg/m³, which borrows mass"
                   : "Momentum as water hits a body, a cloth or a soft body",
               worst, 0.001);
}

constexpr std::array targets{Target::body, Target::light_body, Target::cloth, Target::soft_body};
INSTANTIATE_TEST_SUITE_P(, WaterHitting, testing::ValuesIn(targets));

/// Single particles, `step` apart in a box.
FluidVolume drops(glm::dvec3 first, glm::ivec3 counts, double step) {
  auto points = std::make_shared<Points>();
  geometry::CellBox{glm::ivec3(0), counts}.for_each([&](glm::ivec3 site) {
    points->positions.push_back(geometry::to_vec3(first + step * glm::dvec3(site)));
  });
  return {.points = points};
}

struct SprayHittingFlip : testing::TestWithParam<Target> {};

TEST_P(SprayHittingFlip, KeepsTheTotalMomentum) {
  // A drop outweighs the nodes that it hits, and stops instead of carrying them along.
  const bool deforms = GetParam() == Target::cloth || GetParam() == Target::soft_body;
  EXPECT_LT(momentum_error(GetParam(), drops({0.75, 0.955, 0.985}, {1, 3, 3}, 0.045)), deforms ? 0.1 : 0.001);
}

INSTANTIATE_TEST_SUITE_P(, SprayHittingFlip, testing::ValuesIn(targets));

TEST(FilmFlip, WeighsOnAColliderHoweverOftenTheRunStops) {
  Scene scene = tank({0.8, 0, 0.4}, {}, drop_size);
  scene.simulation.duration = 10;
  scene.fluid.volumes = {drops({0.03, 0, 0.21}, {13, 1, 1}, 0.06)};
  scene.colliders = {{.shape = Box{{-1, -1, -1}, {1, 1, 0.2}}, .name = "floor"}};
  World world(Device(), scene);
  world.advance_to(0.5);
  for (const double interval : {0.1, 0.1, 0.01, 0.01, 0.01, 0.03, 0.03}) {
    world.advance_to(world.time() + interval);
    EXPECT_NEAR(
        -world.read_bodies()[0].fluid_force[2] / (13 * water_density * drop_size * drop_size * gravity), 1,
        0.05)
        << "at " << world.time() << " s";
  }
}

TEST(FilmFlip, WeighsOnACloth) {
  const auto sag = [](double own_weight, bool is_wet) {
    Scene scene = tank({0.6, 0.6, 0.4}, {}, drop_size);
    scene.fluid.volumes = {drops({0.14, 0.14, 0.215}, {9, 9, 1}, 0.04)};
    if (!is_wet) scene.fluid = {};
    scene.cloths = {{.name = "sheet",
                     .shape = Sheet{{0.1, 0.1, 0.2}, {0.4, 0, 0}, {0, 0.4, 0}, 0.04},
                     .areal_density = own_weight,
                     .stretch_stiffness = 1e4,
                     .pin = {{{0, 0, 0}, {0.101, 1, 1}},
                             {{0.499, 0, 0}, {1, 1, 1}},
                             {{0, 0, 0}, {1, 0.101, 1}},
                             {{0, 0.499, 0}, {1, 1, 1}}}}};
    World world(Device(), scene);
    double sum = 0;
    for (int sample = 1; sample <= 20; ++sample) {
      world.advance_to(0.03 * sample);
      const std::vector<SurfaceState> surfaces = world.read_surfaces();
      for (const Vec3& point : surfaces.front().positions) sum += 0.2 - point[2];
    }
    return sum;
  };
  // A particle on each node weighs 5 kg/m^2, and a membrane sags as the cube root of its load, so the
  // bound is an eighth of a spacing of water. The dry cloth alone gives 0.34.
  EXPECT_NEAR(sag(0.2, true) / sag(5.2, false), 1, 0.15);
}

MYRIAD_TEST_EACH_SOLVER(LongCloth, BagHoldsWater) {
  Scene scene = tank({0.6, 0.6, 0.8}, {}, 0.02);
  const Box bag{{0.2, 0.2, 0.3}, {0.4, 0.4, 0.6}};
  const double drop = tests_flip() ? 0 : 0.1;  // FLIP's livelier water would splash over the rim.
  scene.fluid.volumes = {{Box{{0.22, 0.22, 0.3 + drop}, {0.38, 0.38, 0.52 + drop}}}};
  scene.cloths = {{.name = "bag", .shape = Shape(cup(bag, 0.03)), .pin = {{{0, 0, 0.599}, {1, 1, 1}}}}};
  World world(Device(), scene);
  world.advance_to(1.5);
  const std::vector<Vec3> cloth = world.read_surfaces()[0].positions;
  const double bottom = std::ranges::min(cloth, {}, [](const Vec3& point) { return point[2]; })[2];
  EXPECT_GT(bottom, 0.2);
  EXPECT_LT(bottom, 0.29);
  for (const FluidParticle& particle : particles_of(world)) ASSERT_GT(particle.position[2], bottom);
  EXPECT_LT(highest_speed(world), 0.6);
}

Scene busy_pool(bool deforms) {
  Scene scene = tank({1, 0.6, 0.8}, {1, 0.6, 0.3}, 0.03);
  scene.simulation.duration = 100;
  scene.fluid.volumes[0].velocity = {1, 0, 0};
  scene.emitters = {{.center = {0.5, 0.3, 0.5}, .radius = 0.06, .velocity = {0, 0, -4}}};
  scene.colliders = {{.shape = badly_wound(Sphere{{0.2, 0.3, 0.2}, 0.1}, 1),
                      .name = "paddle",
                      .motion = Motion{.spin = {0, 0, 90}, .amplitude = {0.1, 0, 0}, .frequency = 2}},
                     {.shape = Box{{0.9, 0, 0}, {1, 0.2, 0.2}}, .name = "step"}};
  scene.bodies = {{"crate", Box{{0.4, 0.2, 0.2}, {0.6, 0.4, 0.36}}, 100},
                  {"stone", Sphere{{0.8, 0.1, 0.06}, 0.06}, 3000}};
  scene.probes = {{"on crate", PressureAt{{0.5, 0.3, 0.2}}, "crate"}, {"level", HeightAt{0.5, 0.3}}};
  if (deforms) {
    // More vertices than one window of loads holds.
    scene.cloths = {{.name = "net",
                     .shape = Sheet{{0.7, 0.1, 0.14}, {0, 0.46, 0}, {0, 0, 0.46}, 0.01},
                     .stretch_stiffness = 100}};
    scene.soft_bodies = {{.name = "jelly", .shape = Box{{0.75, 0.3, 0}, {0.9, 0.45, 0.15}}, .spacing = 0.03}};
  }
  return scene;
}

std::vector<Vec3> forces_in(const World& world) {
  std::vector<Vec3> forces;
  for (const BodyState& body : world.read_bodies()) forces.push_back(body.fluid_force);
  return forces;
}

/// The parameters are the steps between moves, the precision, and whether there are a cloth and a soft body.
struct SolidsInAnyHome : testing::TestWithParam<std::tuple<int, Precision, bool>> {};

TEST_P(SolidsInAnyHome, GiveTheHashOfAStraightRun) {
  const auto [steps, precision, deforms] = GetParam();
  Scene scene = busy_pool(deforms);
  scene.simulation.precision = precision;
  World straight(Device(), scene);
  straight.advance_to(10, std::uint64_t{2} * steps);

  const Device cut({.default_limits = true,
                    .max_binding_bytes = precision == Precision::f32 ? min_binding_bytes : 200'000});
  World moved(cut, scene);
  moved.advance_to(10, steps);
  EXPECT_GT(moved.statistics().chunks, precision == Precision::f32 ? 1 : 0);
  moved = reloaded(moved, Device(least_memory_for(scene)));
  moved.advance_to(10, std::uint64_t{2} * steps);
  EXPECT_GT(moved.statistics().paged_bytes, 0);
  EXPECT_EQ(moved.state_hash(), straight.state_hash());
  EXPECT_EQ(moved.read_probes(), straight.read_probes());
  EXPECT_EQ(forces_in(moved), forces_in(straight));
}

TEST_P(SolidsInAnyHome, GiveTheHashOfOneRankOnTwo) {
  const auto [steps, precision, deforms] = GetParam();
  Scene scene = busy_pool(deforms);
  scene.simulation.precision = precision;
  World straight(Device(), scene);
  straight.advance_to(10, steps);
  const auto expected = std::tuple(straight.state_hash(), straight.read_probes(), forces_in(straight));
  on_ranks(2, {}, [&](const DeviceOptions& options) {
    World spread(Device{options}, scene);
    spread.advance_to(10, straight.steps());
    EXPECT_EQ((std::tuple{spread.state_hash(), spread.read_probes(), forces_in(spread)}), expected);
  });
}

INSTANTIATE_TEST_SUITE_P(Restart, SolidsInAnyHome, testing::Values(std::tuple(4, Precision::f32, true)));
INSTANTIATE_TEST_SUITE_P(LongRestartFlip, SolidsInAnyHome,
                         testing::Combine(testing::Values(20),
                                          testing::Values(Precision::f32, Precision::compact),
                                          testing::Bool()));
INSTANTIATE_TEST_SUITE_P(LongRestart, SolidsInAnyHome,
                         testing::Combine(testing::Values(100),
                                          testing::Values(Precision::f32, Precision::compact),
                                          testing::Bool()));

TEST(Restart, OfSolidsWithoutWaterGivesTheSameHash) {
  Scene scene = busy_pool(true);
  scene.fluid = {};
  scene.emitters.clear();
  scene.probes.clear();
  World straight(Device(), scene);
  straight.advance_to(10, 20);
  World moved(Device({.max_binding_bytes = min_binding_bytes}), scene);
  moved.advance_to(10, 10);
  const std::string halfway = moved.state_hash();
  moved = reloaded(moved, Device());
  moved.advance_to(10, 20);
  EXPECT_EQ(moved.state_hash(), straight.state_hash());
  EXPECT_NE(halfway, straight.state_hash());
}

TEST(Sleep, EndsWhereASolidComesNear) {
  Scene scene = tank({3, 0, 4}, {3, 0, 0.2}, 0.02);
  scene.simulation.sleep = true;
  scene.bodies = {{"stone", Sphere{{0.5, 0, 3.5}, 0.08}, 2000}};
  World world(Device(), scene);
  world.advance_to(0.5);
  EXPECT_EQ(world.statistics().asleep, 1500);
  world.advance_to(0.83);
  EXPECT_LT(world.statistics().asleep, 1300);
  EXPECT_GT(highest_speed(world), 3);
}

}  // namespace
}  // namespace myriad::test
