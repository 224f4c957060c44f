// Adding and moving things in a world under way.
#include "myriad/error.hpp"
#include "myriad/renderer.hpp"
#include "support/homes.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

Scene tap_and_pool() {
  Scene scene = tank({1, 0, 1}, {1, 0, 0.2}, 0.02);
  scene.emitters = {{.center = {0.9, 0, 0.4}, .radius = 0.04, .velocity = {0, 0, -2}},
                    {Emits::particles, {0.5, 0, 0.9}, 0.1, {1, 0, 0}, 0, {}, 1000}};
  scene.output.ids = true;
  return scene;
}

TEST(Adding, NothingChangesNothing) {
  Scene scene = tap_and_pool();
  scene.bodies = {{"crate", Box{{0.2, 0, 0.6}, {0.3, 0, 0.7}}, 500, {1, 0, 0}}};
  const Device device;
  World straight(device, scene);
  World edited(device, scene);
  for (World* world : {&straight, &edited}) world->advance_to(0.05);
  edited.add({});
  for (World* world : {&straight, &edited}) world->advance_to(0.1);
  EXPECT_EQ(edited.state_hash(), straight.state_hash());
  EXPECT_EQ(edited.statistics().removed, 0);
}

struct AddingTo : testing::TestWithParam<Precision> {};

TEST_P(AddingTo, APoolKeepsItsWaterAndFillsOnlyWhatIsDry) {
  Scene scene = tap_and_pool();
  scene.simulation.precision = GetParam();
  scene.simulation.sleep = GetParam() == Precision::compact;
  const Device device;
  World world(device, scene);
  world.advance_to(0.05);
  const Statistics before = world.statistics();
  world.add({.volumes = {{Box{{0.1, 0, 0.1}, {0.3, 0, 0.3}}}, {Box{{0.4, 0, 0.7}, {0.5, 0, 0.8}}}},
             .emitters = {{.center = {0.7, 0, 0.6}, .radius = 0.04, .velocity = {0, 0, -1}}}});
  EXPECT_EQ(world.time(), 0.05);
  EXPECT_EQ(world.statistics().particles, before.particles + 50 + 25);
  EXPECT_EQ(world.statistics().emitted, before.emitted);

  World resumed = reloaded(world, device);
  for (World* each : {&world, &resumed}) each->advance_to(0.15);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  EXPECT_EQ(world.statistics().removed, 0);
  const std::vector<FluidParticle> water = particles_of(world);
  EXPECT_EQ(std::ranges::adjacent_find(water, {}, &FluidParticle::id), water.end());
  EXPECT_NEAR(std::ranges::max(water, {}, [](const FluidParticle& p) { return p.position[2]; }).velocity[2],
              -gravity * 0.1, 0.02);
}

INSTANTIATE_TEST_SUITE_P(, AddingTo, testing::Values(Precision::f32, Precision::compact), precision_name);

TEST(Adding, SolidsTakesTheWaterInTheirWayAndShowsInThePicture) {
  World world(Device(), tank({1, 0, 1}, {1, 0, 0.2}, 0.02));
  Renderer renderer(world, {48, 32});
  world.advance_to(0.02);
  const Image before = renderer.draw();
  world.add({.colliders = {{Box{{0, 0, 0}, {0.1, 0, 0.5}}}},
             .bodies = {{"ball", Sphere{{0.5, 0, 0.8}, 0.1}, 500}}});
  EXPECT_EQ(world.statistics().removed, 5 * 10);
  EXPECT_NE(renderer.draw().rgba, before.rgba);
  world.advance_to(0.07);
  world.add({.colliders = {{Sphere{{0.9, 0, 0.9}, 0.05}}}});
  world.advance_to(0.12);
  EXPECT_NEAR(world.read_bodies()[0].position[2], 0.8 - gravity * 0.1 * 0.1 / 2, 1e-3);

  const std::string hash = world.state_hash();
  EXPECT_THAT([&] { world.add({.bodies = {{"ghost", Sphere{{0.5, 0, 0.5}, 0.1}, -1}}}); },
              throws<SceneError>("bodies[1].density"));
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(Adding, ABodyLeavesAClothAsItWas) {
  Scene scene = tank({1, 1, 1}, {}, 0);
  scene.fluid = {};
  scene.cloths = {{.name = "rag", .shape = Sheet{{0.1, 0.1, 0.9}, {0.2, 0, 0}, {0, 0.2, 0}, 0.05}}};
  World world(Device(), scene);
  world.advance_to(0.05);
  const SurfaceState before = world.read_surfaces()[0];
  world.add({.bodies = {{"ball", Sphere{{0.7, 0.7, 0.8}, 0.1}, 500}}});
  const SurfaceState after = world.read_surfaces()[0];
  // Nodes are stored half a substep ahead, and a body changes the substep.
  for (std::size_t node = 0; node < before.positions.size(); ++node)
    EXPECT_LT(glm::distance(to_vector(after.positions[node]), to_vector(before.positions[node])), 1e-5);
  EXPECT_EQ(after.velocities, before.velocities);
  world.advance_to(0.1);
  EXPECT_NEAR(world.read_bodies()[0].velocity[2], -gravity * 0.05, 1e-4);
  EXPECT_THAT([&] { world.add({.volumes = {{Box{{0, 0, 0}, {1, 1, 1}}}}}); },
              throws<InputError>("only to a world that has some"));
}

TEST(Adding, ClothAndJellyLetsThemFallAndLeavesTheOldOnesOnTheirWay) {
  Scene scene = tank({2, 1, 1}, {}, 0);
  scene.fluid = {};
  const auto sheet = [](double x) { return Sheet{{x, 0.1, 0.9}, {0.2, 0, 0}, {0, 0.2, 0}, 0.05}; };
  const auto cube = [](double x) { return Box{{x, 0.6, 0.8}, {x + 0.1, 0.7, 0.9}}; };
  scene.soft_bodies = {{.name = "old jelly", .shape = cube(0.1), .spacing = 0.05}};
  scene.colliders = {{.shape = Box{{1.7, 0, 0}, {1.8, 1, 0.1}}, .name = "cart", .motion = Motion{}}};
  const Device device;
  World world(device, scene);
  world.advance_to(0.05);
  world.add({.cloths = {{.name = "first rag", .shape = sheet(0.1), .air_density = 0}}});
  world.advance_to(0.1);
  world.add({.cloths = {{.name = "second rag", .shape = sheet(1), .air_density = 0}},
             .soft_bodies = {{.name = "new jelly", .shape = cube(1), .spacing = 0.05}}});
  World resumed = reloaded(world, device);
  for (World* each : {&world, &resumed}) each->advance_to(0.15);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
  const std::vector<SurfaceState> surfaces = world.read_surfaces();
  const std::array ages{0.1, 0.05, 0.15, 0.05};
  ASSERT_EQ(surfaces.size(), ages.size());
  for (std::size_t index = 0; index < ages.size(); ++index) {
    const double top =
        std::ranges::max(surfaces[index].positions, {}, [](const Vec3& at) { return at[2]; })[2];
    EXPECT_NEAR(top, 0.9 - gravity * std::pow(ages.at(index), 2) / 2, 5e-4) << surfaces[index].name;
  }
  EXPECT_THAT(
      [&] {
        world.add({.cloths = {{.name = "flag", .shape = sheet(1.6), .pin = {{{}, {2, 1, 1}, "cart"}}}}});
      },
      throws<InputError>("which moves"));
}

TEST(Steering, KeepsPinsOnTheirCarrierThroughACheckpointAndAnAddition) {
  Scene scene = tank({1, 1, 1}, {}, 0);
  scene.fluid = {};
  scene.colliders = {{.shape = Sphere{{0.2, 0.5, 0.2}, 0.05}, .name = "hand", .motion = Motion{}}};
  scene.cloths = {{.name = "rag",
                   .shape = Sheet{{0.2, 0.4, 0.8}, {0, 0.2, 0}, {0, 0, -0.2}, 0.05},
                   .pin = {{{0, 0, 0.79}, {1, 1, 1}, "hand"}}}};
  const Device device;
  World world(device, scene);
  for (int frame = 1; frame <= 6; ++frame) {
    world.move_collider("hand", {0.03 * frame, {0.03 * frame, 0, 0}});
    if (frame == 4) world = reloaded(world, device);
    if (frame == 5) world.add({});
    world.advance_to(0.03 * frame);
    EXPECT_NEAR(world.read_surfaces()[0].positions[0][0], 0.2 + 0.03 * frame, 1e-3) << frame;
  }
}

TEST(Steering, APaddleFrameByFramePushesAsItsMotionWould) {
  Scene scene = tank({1, 0, 0.6}, {1, 0, 0.2}, 0.02);
  scene.fluid.sound_speed = 20;
  scene.colliders = {{.shape = Box{{0.2, 0, 0}, {0.26, 0, 0.5}},
                      .name = "paddle",
                      .motion = Motion{.velocity = {0.5, 0, 0}}}};
  const Device device;
  World driven(device, scene);
  EXPECT_THAT([&] { driven.move_collider("paddle", {1}); }, throws<InputError>("empty or a table"));
  scene.colliders[0].motion = Motion{};
  World steered(device, scene);
  for (int frame = 1; frame <= 6; ++frame) {
    const double time = frame / 60.0;
    steered.move_collider("paddle", {time, {0.5 * time, 0, 0}});
    if (frame == 4) steered = reloaded(steered, device);
    for (World* world : {&driven, &steered}) world->advance_to(time);
  }
  EXPECT_NEAR(steered.read_bodies()[0].position[0], 0.23 + 0.05, 1e-6);
  EXPECT_NEAR(steered.read_bodies()[0].fluid_force[0] / driven.read_bodies()[0].fluid_force[0], 1, 0.01);
  EXPECT_THAT([&] { steered.move_collider("paddle", {0.05}); }, throws<InputError>("after now"));
  EXPECT_THAT([&] { steered.move_collider("oar", {1}); }, throws<InputError>("no collider is named"));
}

TEST(Steering, ABodyFliesFromWhereItIsPlaced) {
  Scene scene = tank({1, 0, 1}, {}, 0);
  scene.fluid = {};
  scene.bodies = {{"ball", Sphere{{0.2, 0, 0.1}, 0.1}, 500}};
  const Device device;
  World world(device, scene);
  world.place_body(
      {.name = "ball", .position = {0.5, 0, 0.8}, .velocity = {1, 0, 0}, .angular_velocity = {0, 2, 0}});
  world = reloaded(world, device);
  world.advance_to(0.1);
  const BodyState ball = world.read_bodies()[0];
  EXPECT_LT(glm::distance(to_vector(ball.position), glm::dvec3(0.6, 0, 0.8 - gravity * 0.1 * 0.1 / 2)), 1e-3);
  EXPECT_NEAR(ball.orientation[2], std::sin(0.1), 1e-4);
}

}  // namespace
}  // namespace myriad::test
