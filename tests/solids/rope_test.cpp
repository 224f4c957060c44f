#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "solids/rigid_support.hpp"
#include "support/evidence.hpp"
#include "support/homes.hpp"
#include "support/meshes.hpp"

namespace myriad::test {
namespace {

double size_of(const Vec3& force) {
  return glm::length(to_vector(force));
}

// The a of z = a cosh(x / a), for which the length is that many times the span.
double catenary_parameter(double span, double length) {
  double ratio = 1;
  for (int round = 0; round < 2000; ++round) ratio = std::asinh(ratio * length / span);
  return span / (2 * ratio);
}

// It starts nearly straight, and one end is then carried in, so the solver itself must find the shape.
TEST(Ropes, HangInACatenaryHoweverStiff) {
  for (const double stiffness : {2e4, 1e9}) {
    Scene scene = hall_with({});
    scene.colliders = {{.shape = cube_at({1.55, 0, 3}, 0.05),
                        .name = "hook",
                        .motion = Motion{.velocity = {-0.5, 0, 0}, .stop = 1}}};
    scene.ropes = {{.from = {-1, 0, 3},
                    .to = {1.5, 0, 3},
                    .to_on = "hook",
                    .length = 2.6,
                    .stiffness = stiffness,
                    .linear_density = 0.3,
                    .damping = 6}};
    const World world = [&] {
      World running(Device(), scene);
      running.advance_to(3.5);
      return running;
    }();
    const RopeState rope = world.read_ropes().at(0);
    const double a = catenary_parameter(2, 2.6);
    const double sag = a * (std::cosh(1 / a) - 1);
    double worst = 0;
    for (const auto& [x, y, z] : rope.positions)
      worst = std::max(worst, std::abs(3 - sag + a * (std::cosh(x / a) - 1) - z) / sag);
    expect_error("The shape of a hanging rope, in its sag", worst, 0.02);
    for (const Vec3& force : {rope.from_force, rope.to_force})
      expect_error("The tension of a hanging rope", size_of(force) / (0.3 * gravity * (a + sag)) - 1, 0.02);
    EXPECT_NEAR(rope.from_force[0], 0.3 * gravity * a, 0.02 * 0.3 * gravity * a);
  }
}

TEST(Ropes, StartAtRestAndLieOnAnyBed) {
  for (const Shape& bed :
       {Shape(Box{{-2, -1, 0}, {2, 1, 0.5}}), Shape(badly_wound(Box{{-2, -1, 0}, {2, 1, 0.5}}, 1))}) {
    Scene scene = hall_with({});
    scene.colliders = {{.shape = bed, .friction = 0}};
    // Half a catenary of parameter 1 that rises by 0.5, after a metre on the bed.
    const double run = std::acosh(1.5);
    scene.ropes = {
        {.from = {-1, 0, 0.503},
         .to = {run, 0, 1.003},
         .length = 1 + std::sinh(run),
         .stiffness = 1e6,
         .linear_density = 1,
         .diameter = 0.006,
         .damping = 5},
        {.from = {-1, 0, 3}, .to = {1, 0.5, 3.5}, .length = 3, .stiffness = 1e3, .linear_density = 1}};
    World world(Device(), scene);
    world.advance_to(0.2);
    const RopeState hanging = world.read_ropes()[1];
    for (const auto& velocity : hanging.velocities) EXPECT_LT(glm::length(to_vector(velocity)), 0.01);
    world.advance_to(2.5);
    const RopeState rope = world.read_ropes()[0];
    EXPECT_NEAR(rope.from_force[0], gravity, 0.02 * gravity);
    EXPECT_NEAR(size_of(rope.to_force), 1.5 * gravity, 0.03 * gravity);
    EXPECT_NEAR(rope.positions[8][2], 0.503, 1e-3);
  }
}

TEST(Ropes, StretchUnderALoadAndSwingIt) {
  for (const double stiffness : {1e4, 1e8}) {
    Scene scene =
        hall_with({{.name = "bob", .shape = Sphere{{0, 0, 1}, 0.05}, .velocity = {0.2, 0, 0}, .mass = 100}});
    const double length = 2 / (1 + 100 * gravity / stiffness);
    scene.ropes = {{.from = {0, 0, 3},
                    .to = {0, 0, 1},
                    .to_on = "bob",
                    .length = length,
                    .stiffness = stiffness,
                    .linear_density = 0.05,
                    .segments = 8}};
    World world(Device(), scene);
    world.advance_to(2 * std::numbers::pi * std::sqrt(2 / gravity));
    const BodyState bob = world.read_bodies()[0];
    EXPECT_NEAR(bob.position[0], 0, 0.005) << stiffness;
    EXPECT_NEAR(bob.position[2], 1, 0.003) << stiffness;
    EXPECT_NEAR(bob.velocity[0], 0.2, 0.004) << stiffness;
    EXPECT_NEAR(world.read_ropes()[0].to_force[2], 100 * gravity, 2 * gravity) << stiffness;
  }
}

TEST(Ropes, DoNotPushAndGainNoEnergyFromAJerk) {
  Scene scene =
      hall_with({{.name = "crate", .shape = cube_at({0, 0, 1}, 0.2), .velocity = {0, 0, 3}, .mass = 20}});
  for (const double x : {-0.1, 0.1})
    scene.ropes.push_back({.from = {10 * x, 0, 3},
                           .to = {x, 0, 1.1},
                           .to_on = "crate",
                           .length = std::hypot(0.9, 1.9),
                           .stiffness = 1e7,
                           .linear_density = 0.02,
                           .segments = 16});
  World world(Device(), scene);
  const double apex = 1 + 9 / (2 * gravity);
  world.advance_to(3 / gravity);
  EXPECT_NEAR(world.read_bodies()[0].position[2], apex, 0.01);
  for (int frame = 4; frame <= 30; ++frame) {
    world.advance_to(0.1 * frame);
    const BodyState crate = world.read_bodies()[0];
    EXPECT_LT(crate.position[2] + std::pow(speed_of(crate), 2) / (2 * gravity), apex + 0.01) << frame;
    EXPECT_GT(crate.position[2], 0.99) << frame;
  }
}

TEST(Ropes, GoOnAlikeAfterARestartAndLetGoOfWhatIsRemoved) {
  Scene scene = hall_with({{.name = "bob", .shape = cube_at({1, 0, 1.5}, 0.2)}});
  scene.ropes = {{.from = {0, 0, 2},
                  .to = {0.9, 0, 1.5},
                  .to_on = "bob",
                  .length = 1.2,
                  .stiffness = 1e5,
                  .linear_density = 0.2,
                  .damping = 8,
                  .segments = 8}};
  World world(Device(), scene);
  world.advance_to(0.4);
  World resumed = reloaded(world, Device({.max_binding_bytes = 256 << 10}));
  for (World* one : {&world, &resumed}) {
    one->advance_to(0.6);
    one->remove("bob");
    one->advance_to(4);
  }
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  const RopeState rope = world.read_ropes()[0];
  EXPECT_EQ(size_of(rope.to_force), 0);
  EXPECT_NEAR(glm::distance(to_vector(rope.positions.back()), {0, 0, 2}), 1.2, 0.03);
}

MYRIAD_TEST_EACH_SOLVER(Ropes, FeelTheBuoyancyAndTheDragOfWater) {
  Scene scene = tank({0.6, 0, 0.5}, {0.6, 0, 0.4}, 0.02);
  scene.domain.periodic[0] = true;
  scene.fluid.volumes[0].velocity = {0.5, 0, 0};
  scene.ropes = {{.from = {0.3, 0, 0.05},
                  .to = {0.3, 0, 0.3},
                  .length = 0.249,
                  .stiffness = 1e4,
                  .linear_density = 0.5,
                  .diameter = 0.02,
                  .segments = 8}};
  World world(Device(), scene);
  world.advance_to(0.4);
  glm::dvec3 force(0);
  for (int sample = 1; sample <= 20; ++sample) {
    world.advance_to(0.4 + 0.01 * sample);
    force += (to_vector(world.read_ropes()[0].from_force) + to_vector(world.read_ropes()[0].to_force)) / 20.0;
  }
  EXPECT_NEAR(force.x / (0.5 * water_density * 1.2 * 0.02 * 0.249 * 0.25), 1, 0.03);
  EXPECT_NEAR(force.z / (gravity * 0.249), water_density * std::numbers::pi * 1e-4 - 0.5, 0.01);
}

// The channel slopes, so that the current goes on.
MYRIAD_TEST_EACH_SOLVER(LongRopes, HoldAMooredBoxWhereTheirTensionBalancesTheDrag) {
  constexpr double slope = 0.01;
  Scene scene = tank({2, 0, 0.7}, {2, 0, 0.4}, 0.02);
  scene.domain.periodic[0] = true;
  scene.simulation.gravity[0] = slope * gravity;
  scene.simulation.duration = 12;
  scene.fluid.viscosity = 3e-3;  // In two dimensions the wake would otherwise come round again.
  scene.fluid.volumes[0].velocity = {0.5, 0, 0};
  scene.bodies = {{"buoy", Box{{0.9, 0, 0.35}, {1.2, 0, 0.45}}, 500}};
  scene.ropes = {{.from = {0.2, 0, 0},
                  .to = {0.9, 0, 0.38},
                  .to_on = "buoy",
                  .length = 1,
                  .stiffness = 1e6,
                  .linear_density = 2,
                  .segments = 16}};
  World world(Device(), scene);
  world.advance_to(6);
  const double start = world.read_bodies()[0].position[0];
  double drag = 0;
  double tension = 0;
  constexpr int samples = 1500;
  for (int sample = 1; sample <= samples; ++sample) {
    world.advance_to(6 + 6.0 * sample / samples);
    const BodyState buoy = world.read_bodies()[0];
    drag += (buoy.fluid_force[0] + buoy.mass * slope * gravity) / samples;
    tension -= world.read_ropes()[0].to_force[0] / samples;
    EXPECT_NEAR(buoy.position[0], start, 0.05);
  }
  EXPECT_GT(start, 1.2);
  expect_error("The pull of a mooring line against the drag on its box", tension / drag - 1, 0.05);
}

}  // namespace
}  // namespace myriad::test
