#include <gtest/gtest.h>

#include "myriad/body_transforms.hpp"
#include "myriad/error.hpp"
#include "myriad/renderer.hpp"
#include "solids/rigid_support.hpp"
#include "support/homes.hpp"
#include "support/throws.hpp"
#include "world/state.hpp"

namespace myriad::test {
namespace {

RayHit no_hit() {
  return {.name = "nothing"};
}

std::uint64_t layouts_of(const World& world) {
  return world.state().latest->edition;
}

TEST(LiveWorld, TakesForcesAnswersRaysAndGoesBackToASnapshot) {
  Scene scene = hall_with({{.name = "ball", .shape = Sphere{{0, 0, 1}, 0.1}, .mass = 2}});
  scene.simulation.gravity = {};
  World world(Device(), scene);
  const RayHit hit = world.raycast({-1.5, 0.06, 1}, {2, 0, 0}).value_or(no_hit());
  EXPECT_EQ(hit.name, "ball");
  EXPECT_LT(glm::distance(to_vector(hit.point), {-0.08, 0.06, 1}), 1e-4);
  EXPECT_LT(glm::distance(to_vector(hit.normal), {-0.8, 0.6, 0}), 1e-3);
  EXPECT_NEAR(world.raycast({0, 0, 0.5}, {0, 0, -1}).value_or(no_hit()).distance, 0.5, 1e-5);
  EXPECT_EQ(world.raycast({0, -9, 10}, {0, 1, -1}).value_or(no_hit()).name, "ball");
  EXPECT_NEAR(world.raycast({1, 0, 30}, {0, 0, -1}).value_or(no_hit()).distance, 30, 1e-5);
  EXPECT_FALSE(world.raycast({2.5, 0, 1}, {0, 0, -1}));

  world.apply_force("ball", {4, 0, 0}, Vec3{0, 0, 1.01});
  world.restore(world.snapshot());
  world.advance_to(0.5);
  const Snapshot snapshot = world.snapshot();
  world.advance_to(3);
  const std::string hash = world.state_hash();
  world.restore(snapshot);
  EXPECT_NEAR(world.read_bodies()[0].velocity[0], 1, 1e-5);
  EXPECT_NEAR(world.read_bodies()[0].angular_velocity[1], 0.02 / 0.008, 1e-4);
  world.advance_to(3);
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(LiveWorld, TakesAForceAcrossAPeriodicSideAndStopsIfItBlowsUp) {
  Scene scene = hall_with({{.name = "body1", .shape = Sphere{{-1.95, 0, 1}, 0.1}, .mass = 2}});
  scene.simulation.gravity = {};
  scene.domain.periodic[0] = true;
  World world(Device(), scene);
  world.apply_force("body1", {0, 1, 0}, Vec3{1.98, 0, 1});
  world.advance_to(0.1);
  EXPECT_NEAR(world.read_bodies()[0].angular_velocity[2], -0.07 * 0.1 / 0.008, 1e-4);
  EXPECT_EQ(world.spawn({.shape = Sphere{{0, 0, 1}, 0.1}, .mass = 2}), "body2");

  scene.bodies[0].mass = 1e-12;
  World feather(Device(), scene);
  feather.apply_force("body1", {0, 1e9, 0}, Vec3{0, 0, 1e9});
  EXPECT_THAT([&] { feather.advance_to(0.1); }, throws<SimulationError>("no longer a number"));
}

TEST(LiveWorld, SpawnsInPlaceWhatItHasRoomFor) {
  const auto rod = [](double x) { return capsule({{x, -0.2, 1}, {x, 0.2, 1}, 0.1}); };
  World world(Device(), hall_with({{.name = "first", .shape = rod(-1.5)}}));
  Renderer renderer(world, {64, 48});
  world.advance_to(0.1);
  const Image before = renderer.draw();
  EXPECT_EQ(world.spawn({.shape = cube_at({0, 0, 1}, 0.4), .density = 500}), "body1");
  world.spawn({"ball", Sphere{{1, 0, 1}, 0.2}, 500});
  world.spawn({"second", rod(-1), 500});
  EXPECT_NE(renderer.draw().rgba, before.rgba);
  EXPECT_EQ(world.raycast({1, 0, 3}, {0, 0, -1}).value_or(no_hit()).name, "ball");
  for (const char* name : {"body1", "ball", "second"}) world.remove(name);
  EXPECT_EQ(renderer.draw().rgba, before.rgba);
  EXPECT_EQ(world.raycast({1, 0, 3}, {0, 0, -1}).value_or(no_hit()).name, "");
  for (int round = 0; round < 40; ++round) {
    world.spawn({"ball", Sphere{{1, 0, 1}, 0.2}, 500});
    world.remove("ball");
  }
  world.spawn({"second", rod(-1), 500});
  world.advance_to(1.5);
  EXPECT_EQ(layouts_of(world), 0);
  EXPECT_EQ(world.scene().bodies.size(), 4);
  ASSERT_EQ(world.read_bodies().size(), 2);
  for (const BodyState& body : world.read_bodies()) EXPECT_NEAR(body.position[2], 0.1, 1e-3) << body.name;
  EXPECT_EQ(world.read_rigid_surfaces().size(), 2);

  world.spawn({"grain", cube_at({1, 1, 0.1}, 0.05), 500});
  EXPECT_EQ(layouts_of(world), 1);
  world.advance_to(2);
  ASSERT_EQ(world.read_bodies().size(), 3);
  EXPECT_NEAR(world.read_bodies().back().position[2], 0.025, 1e-3);
}

MYRIAD_TEST_EACH_SOLVER(LiveWorld, GoesOnAlikeAfterSpawnsAndRemovals) {
  Scene scene = tank({1, 0, 1}, {1, 0, 0.2}, 0.025);
  scene.bodies = {{.name = "raft",
                   .shape = Box{{0.1, 0, 0.15}, {0.25, 0, 0.25}},
                   .density = 500,
                   .repeat = Repeat{{2, 1, 1}, {0.2, 0, 0}}}};
  World world(Device(), scene);
  const auto play = [](World& one, int first, int end) {
    for (int frame = first; frame < end; ++frame) {
      one.spawn({"ball" + std::to_string(frame), Sphere{{0.55 + 0.15 * (frame % 3), 0, 0.27}, 0.06}, 700});
      if (frame >= 2) one.remove("ball" + std::to_string(frame - 2));
      if (frame == 3) one.remove("raft_0");
      one.advance_to(0.03 * (frame + 1));
    }
  };
  play(world, 0, 5);
  const Snapshot snapshot = world.snapshot();
  World resumed = reloaded(world, Device({.max_binding_bytes = 256 << 10}));
  for (World* one : {&world, &resumed}) play(*one, 5, 8);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  EXPECT_EQ(layouts_of(world), 0);
  world.restore(snapshot);
  play(world, 5, 8);
  EXPECT_EQ(world.state_hash(), resumed.state_hash());
  EXPECT_EQ(world.read_bodies().size(), 3);
}

TEST(LiveWorld, WakesWhatARemovedBodyBore) {
  Scene scene = hall_with(
      {{.name = "crate", .shape = cube_at({0, 0, 0.1}, 0.2), .repeat = Repeat{{6, 6, 2}, {0.3, 0.3, 0.2}}},
       {.name = "post", .shape = cube_at({-1, -1, 0.1}, 0.2)},
       {.name = "sign", .shape = cube_at({-1, -1, 1}, 0.2)}});
  scene.joints = {{.kind = JointKind::fixed, .bodies = {"sign", "post"}, .at = {-1, -1, 0.5}}};
  scene.simulation.sleep = true;
  World world(Device(), scene);
  world.advance_to(1);
  world.remove("crate_0");
  world.remove("post");
  for (const Contact& contact : world.contacts())
    EXPECT_TRUE(contact.body != "crate_0" && contact.other != "crate_0");
  world.advance_to(1.6);
  const std::vector<BodyState> bodies = world.read_bodies();
  EXPECT_EQ(bodies[35].name, "crate_36");
  EXPECT_NEAR(bodies[35].position[2], 0.1, 1e-3);
  EXPECT_NEAR(bodies[36].position[2], 0.3, 1e-3);
  EXPECT_NEAR(bodies.back().position[2], 0.1, 1e-3);
  EXPECT_EQ(world.read_joints()[0].force, Vec3{});
}

TEST(LiveWorld, RefusesBadBodiesAndStaysAsItWas) {
  World world(
      Device(),
      hall_with(
          {{.name = "crate", .shape = cube_at({0, 0, 1}, 0.2), .repeat = Repeat{{2, 1, 1}, {1, 0, 0}}}}));
  const Box box = cube_at({0, 1, 1}, 0.2);
  world.spawn({"box", box, 500});
  world.remove("crate_1");
  const std::string hash = world.state_hash();
  for (const std::pair<Body, const char*>& bad :
       std::vector<std::pair<Body, const char*>>{{Body{"Box", box, 500}, "already names"},
                                                 {Body{"crate_1", box, 500}, "a copy"},
                                                 {Body{"a/b", box, 500}, "body.name"},
                                                 {Body{"ghost", box, -1}, "body.density"},
                                                 {Body{"far", cube_at({9, 9, 9}, 0.2), 500}, "outside"}})
    EXPECT_THAT([&] { world.spawn(bad.first); }, throws<SceneError>(bad.second));
  EXPECT_THAT([&] { world.remove("crate_1"); }, throws<InputError>("no body is named"));
  EXPECT_THAT([&] { world.apply_force("crate_1", {}); }, throws<InputError>("no body is named"));
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(LiveWorld, HasTheBodiesTransformsOnTheGpu) {
  World world(Device(), hall_with({{.name = "top", .shape = cube_at({0, 0, 2}, 0.2), .spin = {0, 0, 90}},
                                   {.name = "gone", .shape = cube_at({1, 0, 2}, 0.2)}}));
  BodyTransforms transforms(world, {0, 0, 1});
  world.spawn({"ball", Sphere{{-1, 0, 1}, 0.1}, 500});
  world.remove("gone");
  world.advance_to(0.3);
  EXPECT_EQ(transforms.update().count, 3);
  const std::vector<BodyTransform> all = transforms.read_later().get();
  EXPECT_EQ(all[1].exists, 0);
  for (const BodyState& body : world.read_bodies()) {
    const BodyTransform& own = all.at(transforms.index_of(body.name));
    EXPECT_EQ(own.exists, 1);
    EXPECT_LT(glm::distance(to_vector(own.position) + glm::dvec3(0, 0, 1), to_vector(body.position)), 1e-6);
    EXPECT_NEAR(own.orientation[2], body.orientation[3], 1e-6);
  }
}

TEST(LiveWorld, DragsABodyWithAGrip) {
  World world(Device(), hall_with({{.name = "crate", .shape = cube_at({0, 0, 0.1}, 0.2)}}));
  world.set_grip(Grip{.center = {0.1, 0, 0.2}, .target = {1.1, 0, 1.2}, .body = "crate"});
  world.advance_to(1);
  EXPECT_LT(glm::distance(to_vector(world.read_bodies()[0].position), {1, 0, 1.1}), 0.01);
  world.set_grip(std::nullopt);
  world.advance_to(2);
  EXPECT_NEAR(world.read_bodies()[0].position[2], 0.1, 1e-3);
}

TEST(LiveWorld, LetsBodiesGoOnPastOpenSidesAndComeBack) {
  Scene scene =
      hall_with({{.name = "shot", .shape = Sphere{{0, 0, 0.5}, 0.2}, .velocity = {0, 0, 3 * gravity}}}, 0.5);
  scene.domain.open_max[2] = true;
  World world(Device(), scene);
  world.advance_to(3);
  EXPECT_NEAR(world.read_bodies()[0].position[2], 0.5 + 4.5 * gravity, 0.05);
  world = reloaded(world, Device());
  world.advance_to(6.5);
  EXPECT_NEAR(world.read_bodies()[0].position[2], 0.2, 1e-3);
}

}  // namespace
}  // namespace myriad::test
