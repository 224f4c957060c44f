#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "support/meshes.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

Scene room_with(std::vector<Body> bodies) {
  Scene scene{.simulation = {.duration = 1}, .domain = {.max = {2, 1, 1}}, .bodies = std::move(bodies)};
  for (std::size_t index = 0; index < scene.bodies.size(); ++index) {
    scene.bodies[index].name = "body" + std::to_string(index);
    if (scene.bodies[index].density == 0) scene.bodies[index].density = 500;
  }
  return scene;
}

std::vector<BodyState> bodies_at(const Scene& scene, double time) {
  World world(Device(), scene);
  world.advance_to(time);
  return world.read_bodies();
}

TEST(Bodies, FallFreelyAndComeToRestOnTheFloorAColliderAndEachOther) {
  Scene scene = room_with({{.shape = Box{{0.1, 0.1, 0.1}, {0.3, 0.3, 0.3}}},
                           {.shape = Box{{0.12, 0.1, 0.35}, {0.32, 0.3, 0.55}}, .density = 2000},
                           {.shape = Sphere{{1, 0.5, 0.8}, 0.1}},
                           {.shape = badly_wound(Box{{1.5, 0.4, 0.6}, {1.7, 0.6, 0.7}}, 1)}});
  scene.colliders = {{cup({{0.8, 0.3, 0.2}, {1.9, 0.7, 0.4}}, 0.2)}};
  World world(Device(), scene);
  world.advance_to(0.1);
  EXPECT_NEAR(world.read_bodies()[2].position[2], 0.8 - gravity * 0.01 / 2, 5e-4);
  world.advance_to(0.7);
  const std::vector<BodyState> bodies = world.read_bodies();
  const std::array heights{0.1, 0.3, 0.3, 0.25};
  const std::array masses{4.0, 16.0, 500 * 4 * std::numbers::pi / 3000, 2.0};
  for (std::size_t index = 0; index < bodies.size(); ++index) {
    EXPECT_NEAR(bodies[index].position[2], heights.at(index), 0.002) << index;
    EXPECT_LT(glm::length(to_vector(bodies[index].velocity)), 0.002) << index;
    EXPECT_NEAR(bodies[index].mass, masses.at(index), 1e-6) << index;
  }
}

TEST(Bodies, StandStillInAStack) {
  std::vector<Body> crates;
  for (int level = 0; level < 5; ++level) {
    const Vec3 low{0.5 + 0.02 * (level % 3), 0.1, 0.01 + 0.22 * level};
    crates.push_back({.shape = Box{low, {low[0] + 0.2, 0.3, low[2] + 0.2}}});
  }
  Scene scene = room_with(crates);
  scene.domain.max[2] = 2;
  World world(Device(), scene);
  for (const double time : {0.5, 0.7, 0.9}) {
    world.advance_to(time);
    EXPECT_NEAR(world.read_bodies().back().position[0], 0.62, 0.005) << time;
    EXPECT_NEAR(world.read_bodies().back().position[2], 0.9, 0.005) << time;
  }
}

TEST(Bodies, StickSlideAndRollOnASlope) {
  const double slope = glm::radians(20.0);
  Scene scene = room_with({{.shape = Box{{0.1, 0.1, 0}, {0.3, 0.3, 0.1}}, .friction = 0.5},
                           {.shape = Box{{0.1, 0.4, 0}, {0.3, 0.6, 0.1}}, .friction = 0.08},
                           {.shape = Sphere{{0.2, 0.8, 0.1}, 0.1}}});
  scene.simulation.gravity = {gravity * std::sin(slope), 0, -gravity * std::cos(slope)};
  const std::vector<BodyState> bodies = bodies_at(scene, 0.4);
  EXPECT_NEAR(bodies[0].position[0], 0.2, 2e-4);
  EXPECT_NEAR(bodies[0].velocity[0], 0, 1e-4);
  EXPECT_NEAR(bodies[1].velocity[0] / (0.4 * gravity * (std::sin(slope) - 0.2 * std::cos(slope))), 1, 0.02);
  EXPECT_NEAR(bodies[2].velocity[0] / (0.4 * gravity * std::sin(slope) * 5 / 7), 1, 0.02);
  EXPECT_NEAR(bodies[2].angular_velocity[1] * 0.1 / bodies[2].velocity[0], 1, 0.02);
}

TEST(Bodies, TumbleAboutTheirMiddleAxisAndKeepMomentumAndEnergy) {
  const Box brick{{0.9, 0.3, 0.45}, {1.1, 0.7, 0.55}};
  for (const Shape& shape : {Shape(brick), Shape(badly_wound(brick, 0.2))}) {
    Scene scene = room_with({{.shape = shape, .spin = {1500, 10, 0}}});
    scene.simulation.gravity = {};
    const glm::dvec3 inertia(0.17, 0.05, 0.2);
    const glm::dvec3 first = glm::radians(glm::dvec3(1500, 10, 0));
    const BodyState body = bodies_at(scene, 0.6)[0];
    const auto [w, x, y, z] = body.orientation;
    const glm::dquat turn = glm::dquat::wxyz(w, x, y, z);
    const glm::dvec3 own = glm::inverse(turn) * to_vector(body.angular_velocity);
    EXPECT_LT(own.x, -0.5 * first.x);
    EXPECT_LT(glm::distance(turn * (inertia * own), inertia * first), 0.002 * glm::length(inertia * first));
    EXPECT_NEAR(glm::dot(inertia * own, own) / glm::dot(inertia * first, first), 1, 0.002);
  }
}

TEST(Bodies, KeepMomentumWhenTheyCollide) {
  Scene scene = room_with({{.shape = Box{{0.5, 0.4, 0.4}, {0.7, 0.6, 0.6}}, .velocity = {3, 0, 0}},
                           {.shape = badly_wound(Sphere{{0.9, 0.55, 0.62}, 0.1}, 1), .density = 3000}});
  scene.simulation.gravity = {};
  const std::vector<BodyState> bodies = bodies_at(scene, 0.1);
  EXPECT_GT(bodies[1].velocity[0], 0.3);
  const glm::dvec3 total =
      bodies[0].mass * to_vector(bodies[0].velocity) + bodies[1].mass * to_vector(bodies[1].velocity);
  EXPECT_LT(glm::distance(total, {12, 0, 0}), 1e-4 * 12);
}

TEST(Bodies, RideABeltAndAMovingTable) {
  Scene scene = room_with(
      {{.shape = Box{{0.2, 0.1, 0.2}, {0.4, 0.3, 0.3}}}, {.shape = Box{{0.2, 0.6, 0.2}, {0.4, 0.8, 0.3}}}});
  scene.colliders = {
      {.shape = Box{{0, 0, 0.1}, {1, 0.4, 0.2}}, .surface_velocity = {0.5, 0, 0}},
      {.shape = Box{{0, 0.5, 0.1}, {1, 0.9, 0.2}}, .motion = Motion{.velocity = {0.5, 0, 0.2}}}};
  const std::vector<BodyState> bodies = bodies_at(scene, 0.3);
  EXPECT_LT(glm::distance(to_vector(bodies[0].velocity), {0.5, 0, 0}), 0.002);
  EXPECT_LT(glm::distance(to_vector(bodies[1].velocity), {0.5, 0, 0.2}), 0.002);
}

}  // namespace
}  // namespace myriad::test
