#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "solids/rigid_support.hpp"
#include "support/homes.hpp"

namespace myriad::test {
namespace {

constexpr Vec3 across{0, 1, 0};

TEST(Joints, SwingAPendulumWithItsPeriodAndItsEnergy) {
  const double angle = 0.2;
  // The period, to the fourth order in the angle, of a ball of radius 0.05 on an arm of 1 m.
  const double period =
      2 * std::numbers::pi * std::sqrt((1 + 0.4 * 0.0025) / gravity) / std::sqrt(std::cos(angle / 2));
  for (const int dimensions : {2, 3}) {
    for (const JointKind kind : {JointKind::hinge, JointKind::ball}) {
      Scene scene =
          hall_with({{.name = "bob", .shape = Sphere{{std::sin(angle), 0, 2 - std::cos(angle)}, 0.05}}});
      scene.simulation.dimensions = dimensions;
      scene.joints = {{.kind = kind, .bodies = {"bob"}, .at = {0, 0, 2}}};
      if (kind == JointKind::hinge) scene.joints[0].axis = across;
      const BodyState bob = bodies_after(scene, 1.25 * period)[0];
      const double speed =
          std::sqrt(2 * gravity * (1 - std::cos(angle)) / (1 + 0.4 * (dimensions == 3 ? 1 : 1.25) * 0.0025));
      EXPECT_NEAR(bob.position[0] / speed / (1.25 * period), 0, 0.002) << dimensions;
      EXPECT_NEAR(-bob.velocity[0] / speed, 1, 0.005) << dimensions;
    }
  }
}

TEST(Joints, HoldAChainOfFiftyUnderAHundredTimesALink) {
  Scene scene =
      hall_with({{.name = "link",
                  .shape = Box{{-0.02, -0.02, 6.9}, {0.02, 0.02, 7}},
                  .mass = 1,
                  .repeat = Repeat{{1, 1, 50}, {0, 0, -0.1}}},
                 {.name = "load", .shape = Sphere{{0, 0, 1.8}, 0.2}, .velocity = {1, 0, 0}, .mass = 100}},
                4);
  const auto link = [](int index) { return index == 50 ? "load" : "link_" + std::to_string(index); };
  for (int index = 0; index <= 50; ++index) {
    scene.joints.push_back({.kind = JointKind::ball, .bodies = {link(index)}, .at = {0, 0, 7 - 0.1 * index}});
    if (index > 0) scene.joints.back().bodies.push_back(link(index - 1));
  }
  World world(Device(), scene);
  for (const double time : {0.1, 0.2, 0.5, 1.0}) {
    world.advance_to(time);
    EXPECT_LT(glm::distance(to_vector(world.read_bodies().back().position), {0, 0, 7}), 5.2 + 0.01 * 5)
        << time;
  }
  // The load rocks on its joint, so only the mean is the weight.
  double mean = 0;
  for (int sample = 1; sample <= 50; ++sample) {
    world.advance_to(1 + 0.02 * sample);
    mean += world.read_joints().front().force[2] / 50;
  }
  EXPECT_NEAR(mean / (150 * gravity), 1, 0.01);
}

TEST(Joints, BearTheLoadOfAFixedArm) {
  Scene scene = hall_with({{.name = "arm", .shape = Box{{0.5, -0.05, 0.95}, {1.5, 0.05, 1.05}}, .mass = 2}});
  scene.joints = {{.kind = JointKind::fixed, .bodies = {"arm"}, .at = {0, 0, 1}}};
  World world(Device(), scene);
  world.advance_to(0.3);
  EXPECT_LT(glm::distance(to_vector(world.read_bodies()[0].position), {1, 0, 1}), 1e-4);
  const JointState joint = world.read_joints()[0];
  EXPECT_LT(glm::distance(to_vector(joint.force), {0, 0, 2 * gravity}), 0.02);
  EXPECT_LT(glm::distance(to_vector(joint.torque), {0, -2 * gravity, 0}), 0.02);
}

TEST(Joints, StopAtTheirLimits) {
  Scene scene = hall_with({{.name = "lid", .shape = Box{{0, -0.1, 0.99}, {0.5, 0.1, 1.01}}},
                           {.name = "sled", .shape = cube_at({-1, 0, 2}, 0.2)}});
  scene.joints = {{.bodies = {"lid"}, .at = {0, 0, 1}, .axis = across, .limits = {{-10, 30}}},
                  {.kind = JointKind::slider,
                   .bodies = {"sled"},
                   .at = {-1, 0, 2},
                   .axis = Vec3{3, 0, 4},
                   .limits = {{-0.5, 0}}}};
  World world(Device(), scene);
  world.advance_to(1);
  EXPECT_NEAR(glm::degrees(world.read_joints()[0].coordinate), 30, 0.05);
  EXPECT_LT(glm::distance(to_vector(world.read_bodies()[1].position), {-1.3, 0, 1.6}), 1e-4);
}

TEST(Joints, OscillateOnASpringAndADamper) {
  Scene scene =
      hall_with({{.name = "sled", .shape = cube_at({0, 0, 1}, 0.2), .velocity = {1, 0, 0}, .mass = 2}});
  scene.joints = {{.kind = JointKind::slider,
                   .bodies = {"sled"},
                   .at = {0, 0, 1},
                   .axis = Vec3{1, 0, 0},
                   .stiffness = 50,
                   .damping = 2}};
  World world(Device(), scene);
  const double frequency = std::sqrt(25 - 0.25);
  for (const double time : {0.3, 0.6, 1.5}) {
    world.advance_to(time);
    EXPECT_NEAR(world.read_joints()[0].coordinate,
                std::exp(-0.5 * time) * std::sin(frequency * time) / frequency, 0.001)
        << time;
  }
}

TEST(Joints, KeepTheEnergyOfASpring) {
  Scene scene =
      hall_with({{.name = "sled", .shape = cube_at({0, 0, 1}, 1), .velocity = {1, 0, 0}, .mass = 1}});
  const double frequency = 4 * std::numbers::pi;
  scene.joints = {{.kind = JointKind::slider,
                   .bodies = {"sled"},
                   .at = {0, 0, 1},
                   .axis = Vec3{1, 0, 0},
                   .stiffness = frequency * frequency}};
  EXPECT_NEAR(bodies_after(scene, 5)[0].velocity[0], 1, 0.005);
}

TEST(Joints, HangFromAnAnchorFarOutsideTheDomain) {
  Scene scene = hall_with({{.name = "lamp", .shape = cube_at({0, 0, 2}, 0.2)}});
  scene.joints = {{.kind = JointKind::ball, .bodies = {"lamp"}, .at = {0, 0, 100}}};
  EXPECT_NEAR(bodies_after(scene, 0.2)[0].position[2], 2, 1e-3);
  scene.joints[0].at[2] = 1e4;
  EXPECT_THROW(validate(scene), SceneError);
}

TEST(Joints, DriveAWheelWithNoMoreThanTheMotorsTorqueAndKeepTheMomentum) {
  Scene scene = hall_with(
      {{.name = "wheel", .shape = Sphere{{0, 0, 2}, 0.2}, .mass = 1, .inertia = Vec3{0.1, 0.1, 0.1}},
       {.name = "stand", .shape = cube_at({0, 0.1, 2}, 0.3), .mass = 1, .inertia = Vec3{0.3, 0.3, 0.3}}});
  scene.simulation.gravity = {};
  scene.joints = {{.bodies = {"wheel", "stand"},
                   .at = {0, 0, 2},
                   .axis = across,
                   .speed = glm::degrees(20.0),
                   .max_force = 3}};
  World world(Device(), scene);
  world.advance_to(0.25);
  EXPECT_NEAR(world.read_joints()[0].power, 3 * 10, 0.1);
  World resumed = reloaded(world, Device());
  for (World* one : {&world, &resumed}) one->advance_to(1);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  EXPECT_NEAR(world.read_joints()[0].coordinate, 15, 0.02);
  EXPECT_NEAR(world.read_bodies()[0].angular_velocity[1], 15, 0.01);
  EXPECT_NEAR(world.read_bodies()[1].angular_velocity[1], -5, 0.01);
}

}  // namespace
}  // namespace myriad::test
