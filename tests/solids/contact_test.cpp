#include <gtest/gtest.h>

#include <glm/gtc/quaternion.hpp>
#include <numbers>

#include "solids/rigid_support.hpp"
#include "support/homes.hpp"
#include "support/meshes.hpp"

namespace myriad::test {
namespace {

TEST(Contacts, HoldAPlankOnTwoRails) {
  Scene scene = hall_with({{.shape = Box{{0.1, -0.8, 0.55}, {0.2, 0.8, 0.6}}}});
  scene.colliders = {{Box{{-1, -0.45, 0}, {1, -0.35, 0.55}}}, {Box{{-1, 0.35, 0}, {1, 0.45, 0.55}}}};
  EXPECT_NEAR(bodies_after(scene, 0.6)[0].position[2], 0.575, 1e-4);
}

TEST(Contacts, HoldABoxOnOneAHundredTimesLighter) {
  const auto bodies = bodies_after(hall_with({{.shape = cube_at({0, 0, 0.05}, 0.1), .density = 600},
                                              {.shape = cube_at({0, 0, 0.25}, 0.3), .density = 2400}}),
                                   2);
  EXPECT_NEAR(bodies[0].position[2], 0.05, 5e-4);
  EXPECT_NEAR(bodies[1].position[2], 0.25, 1e-3);
  EXPECT_LT(speed_of(bodies[1]), 1e-3);
}

TEST(Contacts, HoldABoxOnOneTenThousandTimesLighter) {
  const auto bodies = bodies_after(hall_with({{.shape = cube_at({0, 0, 0.1}, 0.2), .mass = 1},
                                              {.shape = cube_at({0, 0, 0.7}, 1), .mass = 1e4}}),
                                   0.3);
  EXPECT_NEAR(bodies[0].position[2], 0.1, 0.01);
  EXPECT_NEAR(bodies[1].position[2], 0.7, 0.02);
}

TEST(Contacts, StopAHeavyBoxThroughALightOneWithLittleBounce) {
  for (const double mass : {3.0, 10.0, 100.0}) {
    World world(Device(),
                hall_with({{.shape = cube_at({0, 0, 0.1}, 0.2), .mass = 1},
                           {.shape = cube_at({0, 0, 0.32}, 0.2), .velocity = {0, 0, -4}, .mass = mass}}));
    double highest = 0;
    for (int frame = 1; frame <= 12; ++frame) {
      world.advance_to(frame / 60.0);
      highest = std::max(highest, world.read_bodies()[1].position[2]);
    }
    EXPECT_LT(highest - 0.3, 0.04 * 4 * 4 / (2 * 9.81)) << mass;
  }
}

TEST(Contacts, KeepABallThatIsStruckHardWithinTheWalls) {
  Scene scene = hall_with({{.shape = Sphere{{1.9, 0, 1}, 0.05}, .mass = 1},
                           {.shape = Sphere{{1, 0, 1}, 0.05}, .velocity = {300, 0, 0}, .mass = 10}});
  scene.simulation.gravity = {};
  for (const BodyState& ball : bodies_after(scene, 0.2)) EXPECT_LT(ball.position[0], 2);
}

TEST(Contacts, HoldAStackOfSixteenUnderAnyStops) {
  const Scene scene =
      hall_with({{.shape = cube_at({0, 0, 0.5}, 1), .repeat = Repeat{{1, 1, 16}, {0, 0, 1}}}}, 10);
  World world(Device(), scene);
  for (int second = 1; second <= 6; ++second)
    for (const double stop : {0.0, 1e-6}) world.advance_to(second + stop);
  const BodyState top = world.read_bodies().back();
  EXPECT_LT(glm::distance(to_vector(top.position), {0, 0, 15.5}), 0.02);
  EXPECT_LT(speed_of(top), 5e-3);
}

Scene pyramid(int height) {
  std::vector<Body> rows;
  rows.reserve(height);
  for (int row = 0; row < height; ++row)
    rows.push_back({.shape = cube_at({1.02 * 0.5 * (row - height), 0, row + 0.5}, 1),
                    .repeat = Repeat{{1.0 * (height - row), 1, 1}, {1.02, 0, 0}}});
  return hall_with(rows, 40);
}

TEST(LongContacts, HoldAPyramidOfFiftyForAMinute) {
  const BodyState top = bodies_after(pyramid(50), 60).back();
  EXPECT_NEAR(top.position[2], 49.5, 0.01 * 50);
  EXPECT_NEAR(top.position[1], 0, 0.1);
  EXPECT_LT(speed_of(top), 0.01);
}

TEST(Contacts, LetABoxSlideOverSeamsAndInnerEdges) {
  const std::vector<Collider> blocks{{Box{{-2, -1, 0}, {0, 1, 0.5}}}, {Box{{0, -1, 0}, {2, 1, 0.5}}}};
  const std::vector<Collider> mesh{{badly_wound(Box{{-2, -1, 0}, {2, 1, 0.5}}, 0.15)}};
  for (const auto& floor : {blocks, mesh}) {
    // The second lands just before the seam, and the ball rolls on.
    Scene scene =
        hall_with({{.shape = cube_at({-0.15, 0, 0.6}, 0.2), .velocity = {1, 0, 0}, .friction = 0},
                   {.shape = cube_at({-0.16, 0.5, 0.61}, 0.2), .velocity = {3, 0, -2}, .friction = 0},
                   {.shape = Sphere{{-0.03, -0.5, 0.61}, 0.1}, .velocity = {3, 0, -2}, .friction = 0}});
    scene.colliders = floor;
    const auto bodies = bodies_after(scene, 0.4);
    for (std::size_t index = 0; index < bodies.size(); ++index) {
      EXPECT_LT(glm::distance(to_vector(bodies[index].velocity), {scene.bodies[index].velocity[0], 0, 0}),
                0.01)
          << index;
      EXPECT_NEAR(bodies[index].position[2], 0.6, 2e-4) << index;
    }
  }
}

TEST(Contacts, StopFastBodiesAtASheet) {
  Scene scene = hall_with({{.shape = cube_at({0.6, 0.4, 1.5}, 0.1), .velocity = {0, 0, -100}},
                           {.shape = Sphere{{-0.6, 0.4, 1.5}, 0.05}, .velocity = {0, 0, -300}},
                           {.shape = cube_at({0, -0.5, 1.1}, 0.1)},
                           {.shape = cube_at({0, -0.5, 1.5}, 0.1), .velocity = {0, 0, -60}}});
  scene.colliders = {{cup({{-1, -1, 1}, {1, 1, 2}}, 1)}};
  for (const BodyState& body : bodies_after(scene, 1.5)) {
    EXPECT_GT(body.position[2], 1.049);
    EXPECT_LT(body.position[2], 1.151);
  }
}

TEST(Contacts, KeepTheSquareOfTheRestitutionOfTheHeight) {
  const std::array restitutions{0.3, 0.7, 1.0, 0.7};
  std::vector<Body> bodies(restitutions.size());
  for (std::size_t index = 0; index < restitutions.size(); ++index) {
    const Vec3 centre{0.5 * static_cast<double>(index) - 1, 0, 1.1};
    bodies[index] = {.shape = Sphere{centre, 0.1}, .restitution = restitutions.at(index)};
    if (index == 3) bodies[index].shape = cube_at(centre, 0.2);
  }
  const auto risen = bodies_after(hall_with(bodies), 0.55);
  for (std::size_t index = 0; index < risen.size(); ++index) {
    const double height =
        risen[index].position[2] - 0.1 + std::pow(risen[index].velocity[2], 2) / (2 * gravity);
    EXPECT_NEAR(height / std::pow(restitutions.at(index), 2), 1, 0.02) << index;
  }
}

TEST(Contacts, HoldUpToTheAngleOfStaticFrictionAndThenSlideByTheKinetic) {
  for (const double excess : {-0.5, 0.5}) {
    const double slope = std::atan(0.5) + glm::radians(excess);
    const Box slab{{-0.1, -0.1, 0}, {0.1, 0.1, 0.05}};
    Scene scene = hall_with(
        {{.shape = slab},
         {.shape = Box{{-0.1, 0.9, 0}, {0.1, 1.1, 0.05}}, .friction = 0.32, .static_friction = 0.5}});
    const double downhill = gravity * std::sin(slope);
    scene.simulation.gravity = {0.8 * downhill, -0.6 * downhill, -gravity * std::cos(slope)};
    const auto bodies = bodies_after(scene, 1);
    if (excess < 0) {
      for (const BodyState& body : bodies) EXPECT_LT(speed_of(body), 1e-4);
      continue;
    }
    EXPECT_NEAR(speed_of(bodies[0]) / (downhill - 0.5 * gravity * std::cos(slope)), 1, 0.05);
    EXPECT_NEAR(bodies[0].velocity[1] / bodies[0].velocity[0], -0.75, 0.01);
    EXPECT_GT(speed_of(bodies[1]), 0.85 * (downhill - 0.4 * gravity * std::cos(slope)));
  }
}

TEST(Contacts, BrakeABallByItsRollingFriction) {
  const Scene scene = hall_with({{.shape = Sphere{{-1, 0, 0.1}, 0.1},
                                  .velocity = {1, 0, 0},
                                  .spin = {0, glm::degrees(10.0), 0},
                                  .rolling_friction = 0.005}});
  EXPECT_NEAR(bodies_after(scene, 1)[0].velocity[0], 1 - 0.05 * gravity * 5 / 7, 0.005);
}

TEST(Contacts, AreLeftOutBetweenGroups) {
  const auto bodies = bodies_after(hall_with({{.shape = cube_at({0, 0, 0.1}, 0.2), .collision_group = 2},
                                              {.shape = cube_at({0, 0, 0.4}, 0.2), .collision_mask = 1}}),
                                   0.5);
  EXPECT_NEAR(bodies[1].position[2], 0.1, 1e-4);
}

TEST(Contacts, EaseBodiesOutOfEachOtherAndOfSolids) {
  Scene scene = hall_with({{.shape = cube_at({0, 0, 1}, 0.2)},
                           {.shape = cube_at({0.05, 0.01, 1}, 0.2)},
                           {.shape = cube_at({1, 0, 1.2}, 0.2)},
                           {.shape = cube_at({-1, 0, 1.2}, 0.2)}});
  scene.simulation.gravity = {};
  scene.colliders = {{cube_at({1, 0, 1}, 1)}, {badly_wound(cube_at({-1, 0, 1}, 1), 0.5)}};
  const auto bodies = bodies_after(scene, 1.5);
  EXPECT_GT(glm::distance(to_vector(bodies[0].position), to_vector(bodies[1].position)), 0.199);
  for (const std::size_t index : {2, 3}) EXPECT_GT(bodies[index].position[2], 1.599) << index;
  for (const BodyState& body : bodies) EXPECT_LT(speed_of(body), 0.05);
}

TEST(Contacts, StackHullsAndCatchABallInAConcaveBody) {
  const auto hull_at = [](const Vec3& centre) {
    return to_mesh(geometry::triangles_of(cube_at(centre, 0.2)));
  };
  Mesh turned = hull_at({});
  turned.rotate = {0, 0, 40};
  turned.translate = {0.03, 0, 0.32};
  geometry::Triangles dish =
      geometry::subdivided(geometry::triangles_of(Box{{0.7, -0.3, 0.02}, {1.3, 0.3, 0.22}}), 0.1);
  for (glm::dvec3& vertex : dish.vertices)
    vertex.z -= (vertex.z - 0.02) * 2.5 * std::max(0.3 - std::hypot(vertex.x - 1, vertex.y), 0.0);
  const Scene scene = hall_with({{.shape = hull_at({0, 0, 0.11})},
                                 {.shape = turned},
                                 {.shape = Sphere{{0, 0, 0.5}, 0.05}},
                                 {.shape = to_mesh(dish)},
                                 {.shape = Sphere{{1.1, 0.05, 0.3}, 0.05}, .rolling_friction = 0.003}});
  const auto bodies = bodies_after(scene, 3);
  EXPECT_LT(glm::distance(to_vector(bodies[1].position), {0.03, 0, 0.3}), 1e-3);
  EXPECT_NEAR(bodies[2].position[2], 0.45, 1e-3);
  EXPECT_LT(glm::distance(to_vector(bodies[4].position), {1, 0, 0.11}), 0.02);
  for (const BodyState& body : bodies) EXPECT_LT(speed_of(body), 2e-3);
}

TEST(Contacts, RollCylindersAndCapsulesOnTheirExactSurfaces) {
  const double slope = 0.2;
  Scene scene = hall_with({{.shape = cylinder({{-1, -0.2, 0.1}, {-1, 0.2, 0.1}, 0.1})},
                           {.shape = capsule({{-1, 0.8, 0.1}, {-1, 1.2, 0.1}, 0.1})},
                           {.shape = cylinder({{0, -1, 0}, {0, -1, 0.1}, 0.15})}});
  scene.simulation.gravity = {gravity * std::sin(slope), 0, -gravity * std::cos(slope)};
  const auto bodies = bodies_after(scene, 1);
  // A capsule of this shape has three quarters of its mass in its cylinder.
  const std::array inertias{0.5, 0.75 * 0.5 + 0.25 * 0.4};
  for (const std::size_t index : {0, 1}) {
    EXPECT_NEAR(bodies[index].velocity[0] * (1 + inertias.at(index)) / scene.simulation.gravity[0], 1, 0.005)
        << index;
    EXPECT_NEAR(bodies[index].position[2], 0.1, 1e-4) << index;
  }
  EXPECT_LT(glm::distance(to_vector(bodies[2].position), {0, -1, 0.05}), 1e-4);
}

TEST(Contacts, BringAHeapOfEveryFormToRestInACup) {
  const std::vector<Shape> shapes{cube_at({}, 0.16),
                                  Sphere{{}, 0.1},
                                  cylinder({{0, 0, -0.08}, {0.02, 0, 0.08}, 0.08}),
                                  capsule({{-0.05, 0, 0}, {0.05, 0.02, 0.02}, 0.06}),
                                  to_mesh(geometry::triangles_of(cube_at({}, 0.15))),
                                  badly_wound(cube_at({}, 0.15), 0.06)};
  std::vector<Body> bodies(shapes.size());
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const Vec3 start{-0.14, -0.15, 0.4 + 0.3 * static_cast<double>(index)};
    Body& body = bodies[index];
    body = {.shape = shapes[index],
            .spin = {100, 60, 30},
            .rolling_friction = 0.003,
            .repeat = Repeat{{2, 2, 1}, {0.29, 0.3, 0}}};
    if (auto* mesh = std::get_if<Mesh>(&body.shape)) mesh->translate = start;
    if (index == 0) body.shape = cube_at(start, 0.16);
    if (index == 1) body.shape = Sphere{start, 0.1};
  }
  Scene scene = hall_with(bodies);
  scene.colliders = {{cup({{-0.3, -0.3, 0.1}, {0.3, 0.3, 3}}, 0.4)}};
  World world(Device(), scene);
  world.advance_to(3);
  for (const Contact& contact : world.contacts()) EXPECT_GT(contact.gap, -0.003);
  for (const BodyState& body : world.read_bodies()) {
    EXPECT_LT(std::max(std::abs(body.position[0]), std::abs(body.position[1])), 0.3 - 0.055);
    EXPECT_GT(body.position[2], 0.155);
    EXPECT_LT(speed_of(body), 0.02);
  }
}

TEST(Contacts, FollowAGivenMassAndItsCentre) {
  // The second box has its centre of mass past the table's edge.
  Scene scene = hall_with({{.name = "steady",
                            .shape = Box{{-0.3, 0, 1}, {0.5, 0.2, 1.1}},
                            .mass = 3,
                            .center_of_mass = Vec3{-0.1, 0.1, 1.05}},
                           {.shape = Box{{-0.5, 0.5, 1}, {0.3, 0.7, 1.1}},
                            .mass = 3,
                            .center_of_mass = Vec3{0.1, 0.6, 1.05},
                            .inertia = Vec3{0.02, 0.1, 0.1}}});
  scene.colliders = {{.shape = Box{{-1, -1, 0}, {0, 1, 1}}, .name = "table"}};
  World world(Device(), scene);
  world.advance_to(0.05);
  // m g d / (I + m d^2 + m h^2), about the edge.
  EXPECT_NEAR(world.read_bodies()[1].angular_velocity[1] / (0.05 * 3 * gravity * 0.1 / (0.1 + 3 * 0.0125)), 1,
              0.03);
  world.advance_to(1);
  EXPECT_LT(glm::distance(to_vector(world.read_bodies()[0].position), {-0.1, 0.1, 1.05}), 1e-3);
  double borne = 0;
  for (const Contact& contact : world.contacts())
    if (contact.body == "steady" && contact.other == "table") borne += contact.force[2];
  EXPECT_NEAR(borne, 3 * gravity, 0.01);
}

Scene heap(int side) {
  const auto count = static_cast<double>(side);
  Scene scene = hall_with(
      {{.name = "box",
        .shape = cube_at({-1, -1, 0.3}, 0.2),
        .spin = {90, 50, 20},
        .repeat = Repeat{{count, count, count}, {0.36, 0.36, 0.36}}},
       {.name = "ball", .shape = Sphere{{-0.8, -0.8, 3.2}, 0.4}, .repeat = Repeat{{2, 2, 1}, {1, 1, 0}}}},
      2);
  scene.domain.min = {-1.3, -1.3, 0};
  scene.domain.max = {1.5, 1.5, 4};
  return scene;
}

TEST(Contacts, OfAHeapGiveOneHashAfterARestartAndOnAnyDevice) {
  World straight(Device(), heap(7));
  straight.advance_to(2);
  for (const Contact& contact : straight.contacts()) ASSERT_GT(contact.gap, -0.02 * 0.2);
  for (const BodyState& body : straight.read_bodies()) ASSERT_GT(body.position[2], 0.099);
  World first(Device({.max_binding_bytes = 128 << 10}), heap(7));
  first.advance_to(2, 120);
  World second = reloaded(first, Device());
  second.advance_to(2);
  EXPECT_EQ(second.state_hash(), straight.state_hash());
}

TEST(Contacts, OutgrowTheirListsAndTheColours) {
  // The tray bears far more than there are colours, and each cube touches 26 others.
  const Scene scene = hall_with(
      {{.name = "tray", .shape = Box{{-0.5, -0.5, 0}, {0.5, 0.5, 0.1}}},
       {.shape = cube_at({-0.25, -0.25, 0.15}, 0.1), .repeat = Repeat{{6, 6, 5}, {0.1, 0.1, 0.1}}}});
  World world(Device(), scene);
  world.advance_to(0.5);
  EXPECT_LT(glm::distance(to_vector(world.read_bodies().back().position), {0.25, 0.25, 0.55}), 2e-3);
  double borne = 0;
  for (const Contact& contact : world.contacts())
    borne += contact.other.empty() && contact.body == "tray" ? contact.force[2] : 0;
  EXPECT_NEAR(borne / (gravity * 500 * (0.1 + 0.18)), 1, 0.01);
}

TEST(Contacts, AreFoundAcrossPeriodicSides) {
  Scene scene =
      hall_with({{.shape = Sphere{{1.8, -1.9, 1}, 0.04},
                  .velocity = {2, 0, 0},
                  .restitution = 1,
                  .repeat = Repeat{{1, 30, 1}, {0, 0.1, 0}}},
                 {.shape = Sphere{{-1.98, -1.9, 1}, 0.04}, .repeat = Repeat{{1, 30, 1}, {0, 0.1, 0}}}});
  scene.simulation.gravity = {};
  scene.domain.periodic[0] = true;
  const auto bodies = bodies_after(scene, 0.2);
  for (std::size_t index = 0; index < bodies.size(); ++index)
    ASSERT_NEAR(bodies[index].velocity[0], index < 30 ? 0 : 2, 1e-3) << index;
}

MYRIAD_TEST_EACH_SOLVER(Crowd, FloatsWithTheHashThatFewerChunksGive) {
  // More bodies than the shapes' lowest ten bits can number, of which the last few are in the water.
  Scene scene = tank({1, 0, 12}, {0.6, 0, 0.2}, 0.01);
  scene.domain.max[0] = 12;
  scene.colliders = {{Box{{0.6, 0, 0}, {0.7, 0, 0.6}}}};
  scene.bodies = {
      {.shape = Sphere{{1, 0, 0.05}, 0.05}, .density = 500, .repeat = Repeat{{100, 1, 11}, {0.11, 0, 0.1}}},
      {.shape = Box{{0.05, 0, 0.16}, {0.17, 0, 0.24}},
       .density = 500,
       .repeat = Repeat{{3, 1, 1}, {0.19, 0, 0}}}};
  World world(Device(), scene);
  world.advance_to(0.05, 5);
  World resumed = reloaded(world, Device({.max_binding_bytes = 512 << 10}));
  for (World* one : {&world, &resumed}) one->advance_to(0.05);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  world.advance_to(0.15);
  EXPECT_NEAR(world.read_bodies().back().position[2], 0.2, 0.005);
}

TEST(Islands, SleepAtRestAndWakeAsAWhole) {
  Scene scene = hall_with(
      {{.name = "near", .shape = cube_at({0, 0, 0.1}, 0.2), .repeat = Repeat{{1, 1, 3}, {0, 0, 0.2}}},
       {.name = "far", .shape = cube_at({1, 0, 0.1}, 0.2)}});
  scene.simulation.sleep = true;
  World world(Device(), scene);
  world.advance_to(1);
  const auto asleep = world.read_bodies();
  for (const BodyState& body : asleep) EXPECT_EQ(speed_of(body), 0);
  world.apply_force("near_0", {2000, 0, 0});
  world.advance_to(1.05);
  world.advance_to(2.5);
  const auto later = world.read_bodies();
  EXPECT_GT(later[0].position[0], 0.3);
  EXPECT_LT(later[2].position[2], 0.31);
}

}  // namespace
}  // namespace myriad::test
