#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "solids/rigid_support.hpp"
#include "support/meshes.hpp"

namespace myriad::test {
namespace {

double mean_lift(World& world, std::size_t body, double until) {
  const double start = world.time();
  double lift = 0;
  for (int sample = 1; sample <= 40; ++sample) {
    world.advance_to(std::lerp(start, until, sample / 40.0));
    lift += world.read_bodies()[body].fluid_force[2] / 40;
  }
  return lift;
}

MYRIAD_TEST_EACH_SOLVER(Seepage, LiftsACorkOffTheFloorOrACollider) {
  Scene scene = tank({0.3, 0, 0.3}, {0.3, 0, 0.2}, 0.01);
  for (const double bed : {0.0, 0.04}) {
    if (bed > 0) scene.colliders = {{Box{{0, 0, 0}, {0.3, 0, bed}}}};
    scene.bodies = {{"cork", Box{{0.1, 0, bed}, {0.2, 0, bed + 0.05}}, 250}};
    World world(Device(), scene);
    world.advance_to(0.8);
    EXPECT_GT(world.read_bodies()[0].position[2], 0.16) << bed;
  }
}

MYRIAD_TEST_EACH_SOLVER(Seepage, FloatsAGroundedBargeAndLightensAStack) {
  Scene scene = tank({0.8, 0, 0.4}, {0.8, 0, 0.2}, 0.0125);
  scene.bodies = {{"barge", Box{{0.05, 0, 0}, {0.4, 0, 0.25}}, 500},
                  {"low", Box{{0.55, 0, 0}, {0.7, 0, 0.05}}, 2500},
                  {"high", Box{{0.55, 0, 0.05}, {0.7, 0, 0.1}}, 2500}};
  World world(Device(), scene);
  world.advance_to(1.2);
  EXPECT_GT(world.read_bodies()[0].position[2], 0.125 + 0.02);
  for (const std::size_t block : {1, 2}) {
    EXPECT_NEAR(mean_lift(world, block, world.time() + 0.3) / (water_density * gravity * 0.15 * 0.05), 1,
                0.2);
    EXPECT_NEAR(world.read_bodies()[block].position[2], 0.05 * static_cast<double>(block) - 0.025, 0.002);
  }
}

MYRIAD_TEST_EACH_SOLVER(Seepage, LeavesABucketOnDryGroundAsHeavy) {
  Scene scene = tank({0.4, 0, 0.4}, {0.4, 0, 0.2}, 0.01);
  scene.fluid.volumes = {{Box{{0.12, 0, 0.04}, {0.28, 0, 0.16}}}};
  MeshData bucket;
  for (const Box& side : {Box{{0.08, -1, 0}, {0.32, 1, 0.04}}, Box{{0.08, -1, 0.0401}, {0.12, 1, 0.2}},
                          Box{{0.28, -1, 0.0401}, {0.32, 1, 0.2}}}) {
    const geometry::Triangles surface = geometry::triangles_of(side);
    const auto first = static_cast<std::uint32_t>(bucket.vertices.size());
    for (const glm::dvec3& vertex : surface.vertices) bucket.vertices.push_back(geometry::to_vec3(vertex));
    for (const auto& [a, b, c] : surface.faces) bucket.triangles.push_back({first + a, first + b, first + c});
  }
  scene.bodies = {{"bucket", Mesh{std::make_shared<MeshData>(bucket)}, 800}};
  World world(Device(), scene);
  world.advance_to(0.3);
  EXPECT_NEAR(mean_lift(world, 0, 0.6) / (-water_density * gravity * 0.16 * 0.12), 1, 0.1);
}

MYRIAD_TEST_EACH_SOLVER(WetBodies, AsLightAsAirSurfaceCalmly) {
  Scene scene = tank({0.6, 0, 0.4}, {0.6, 0, 0.2}, 0.02);
  for (const double own_density : {3.0, 1.2}) {
    scene.bodies = {{"ball", Sphere{{0.3, 0, 0.08}, 0.05}, own_density}};
    World world(Device(), scene);
    for (int frame = 1; frame <= 50; ++frame) {
      world.advance_to(0.02 * frame);
      ASSERT_LT(speed_of(world.read_bodies()[0]), 4) << own_density << " at " << world.time();
    }
    EXPECT_GT(world.read_bodies()[0].position[2], 0.19) << own_density;
  }
}

MYRIAD_TEST_EACH_SOLVER(WetBodies, OfSteelComeToRestInTheShallows) {
  Scene scene = tank({0.6, 0, 0.8}, {0.6, 0, 0.06}, 0.02);
  scene.bodies = {{"steel", Box{{0.2, 0, 0.5}, {0.4, 0, 0.6}}, 7800}};
  World world(Device(), scene);
  double lowest = 1;
  for (int frame = 1; frame <= 70; ++frame) {
    world.advance_to(0.01 * frame);
    const double height = world.read_bodies()[0].position[2];
    lowest = std::min(lowest, height);
    ASSERT_LT(height - lowest, 0.02) << world.time();
  }
  EXPECT_NEAR(world.read_bodies()[0].position[2], 0.05, 0.01);
  EXPECT_LT(speed_of(world.read_bodies()[0]), 0.02);
}

MYRIAD_TEST_EACH_SOLVER(WetBodies, DisplaceTheWaterThatTheyArePutIn) {
  const Box box{{0.2, -1, 0}, {0.4, 1, 0.14}};
  for (const Shape& shape : {Shape(box), Shape(badly_wound(box, 1))}) {
    Scene scene = tank({0.6, 0, 0.6}, {0.6, 0, 0.2}, 0.02);
    scene.probes = {{"level", HeightAt{0.1, 0}}};
    World world(Device(), scene);
    world.advance_to(0.02);
    world.spawn({"block", shape, 8000});
    world.advance_to(1.5);
    EXPECT_EQ(world.statistics().removed, 0);
    const Vec3 centre = world.read_bodies()[0].position;
    EXPECT_NEAR(centre[2], 0.07, 0.02);
    EXPECT_EQ(std::ranges::count_if(particles_of(world),
                                    [&](const FluidParticle& particle) {
                                      return std::abs(particle.position[0] - centre[0]) < 0.095 &&
                                             std::abs(particle.position[2] - centre[2]) < 0.06;
                                    }),
              0);
    EXPECT_NEAR(mean_readings(world, 2.5, 40)[0], 0.2 + 0.2 * 0.14 / 0.6, 0.015);
  }
}

MYRIAD_TEST_EACH_SOLVER(WetBodies, RiseFromWhereTheyArePlacedUnderWater) {
  Scene scene = tank({0.6, 0, 0.6}, {0.6, 0, 0.3}, 0.02);
  scene.bodies = {{"ball", Sphere{{0.3, 0, 0.5}, 0.07}, 50}};
  World world(Device(), scene);
  world.place_body({.name = "ball", .position = {0.3, 0, 0.12}});
  for (int frame = 1; frame <= 20; ++frame) {
    world.advance_to(0.05 * frame);
    ASSERT_LT(speed_of(world.read_bodies()[0]), 3) << world.time();
  }
  EXPECT_GT(world.read_bodies()[0].position[2], 0.29);
  for (const FluidParticle& particle : particles_of(world))
    EXPECT_GT(glm::distance(to_vector(particle.position), to_vector(world.read_bodies()[0].position)), 0.069);
}

// In a circle of water it has no added inertia, and none of its own beyond what its mass gives it.
MYRIAD_TEST_EACH_SOLVER(WetBodies, TurnByTheirOwnInertia) {
  Scene scene = tank({0.4, 0, 0.4}, {0.4, 0, 0.3}, 0.0125);
  scene.bodies = {{"wheel", Sphere{{0.2, 0, 0.15}, 0.05}, 60}};
  scene.joints = {{.bodies = {"wheel"}, .at = {0.2, 0, 0.15}}};
  World world(Device(), scene);
  world.advance_to(0.1);
  const double inertia = 0.5 * world.read_bodies()[0].mass * 0.05 * 0.05;
  const double before = world.read_bodies()[0].angular_velocity[1];
  world.apply_force("wheel", {100 * inertia, 0, 0}, Vec3{0.2, 0, 1.15});
  world.advance_to(0.15);
  EXPECT_NEAR(world.read_bodies()[0].angular_velocity[1] - before, 5, 0.6);
}

MYRIAD_TEST_EACH_SOLVER(WetBodies, HeldUnderWaterPullWithTheirBuoyancyAndLeaveItStill) {
  Scene scene = tank({0.6, 0, 0.5}, {0.6, 0, 0.4}, 0.02);
  scene.bodies = {{"tied", Sphere{{0.15, 0, 0.2}, 0.08}, 20},
                  {"fixed", Box{{0.36, 0, 0.12}, {0.52, 0, 0.24}}, 100}};
  scene.joints = {{.kind = JointKind::fixed, .bodies = {"fixed"}, .at = {0.44, 0, 0}}};
  scene.ropes = {{.from = {0.15, 0, 0},
                  .to = {0.15, 0, 0.12},
                  .to_on = "tied",
                  .length = 0.12,
                  .stiffness = 1e6,
                  .linear_density = 0.5,
                  .segments = 3}};
  World world(Device(), scene);
  world.advance_to(0.6);
  const auto net_lift = [&](std::size_t body) {
    return world.read_bodies()[body].mass * gravity * (water_density / scene.bodies[body].density - 1);
  };
  glm::dvec2 pulls(0);
  for (int sample = 1; sample <= 40; ++sample) {
    world.advance_to(0.6 + 0.01 * sample);
    pulls -= glm::dvec2(world.read_ropes()[0].to_force[2], world.read_joints()[0].force[2]) / 40.0;
  }
  EXPECT_NEAR(pulls.x / net_lift(0), 1, 0.1);
  EXPECT_NEAR(pulls.y / net_lift(1), 1, 0.15);  // The SPH rounds its corners off.
  EXPECT_LT(highest_speed(world), 0.2);
}

// Its axis is at the level, so it comes to lie flat there.
MYRIAD_TEST_EACH_SOLVER(WetBodies, FloatOnAHinge) {
  Scene scene = tank({0.6, 0, 0.4}, {0.6, 0, 0.2}, 0.0125);
  scene.bodies = {{"flap", Box{{0.15, 0, 0.16}, {0.45, 0, 0.24}}, 500}};
  scene.joints = {{.bodies = {"flap"}, .at = {0.15, 0, 0.2}}};
  World world(Device(), scene);
  world.advance_to(0.3);
  EXPECT_NEAR(mean_lift(world, 0, 1) / (world.read_bodies()[0].mass * gravity), 1, 0.06);
  EXPECT_NEAR(world.read_joints()[0].coordinate, 0, 0.04);
}

}  // namespace
}  // namespace myriad::test
