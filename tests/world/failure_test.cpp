#include "fluid/fluid_system.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "myriad/renderer.hpp"
#include "space/store/partition.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"
#include "world/state.hpp"

namespace myriad::test {
namespace {

Scene dam() {
  return tank({0.6, 0, 0.4}, {0.2, 0, 0.3}, 0.02);
}

const space::ParticleList& first_list(const World& world) {
  auto* water = system::find<fluid::FluidSystem>(world.state().systems);
  if (water == nullptr) throw std::logic_error("there is no fluid");
  return dynamic_cast<space::Partition&>(water->stepper().store()).chunks()[0].particles;
}

TEST(BlowUp, GivesTheTimePlaceAndCauseAndEndsTheWorld) {
  Scene scene = dam();
  scene.fluid.volumes[0].shape = Box{{0.2, 0, 0.3}, {0.3, 0, 0.4}};
  scene.fluid.sound_speed = 2;
  World world(Device(), scene);
  EXPECT_THAT(
      [&] { world.advance_to(1); },
      testing::ThrowsMessage<SimulationError>(testing::ContainsRegex(
          R"(at t = 0\.[0-9]+ s .* at \(0\.[0-9]+, 0, 0\.[0-9]+\) m.*fluid.sound_speed is too low)")));
  EXPECT_THROW(particles_of(world), SimulationError);
  EXPECT_THROW(world.advance_to(1), SimulationError);
}

TEST(BlowUp, FromTooLongAStepNamesTheStep) {
  Scene scene = dam();
  scene.fluid.cfl = 2;
  World world(Device(), scene);
  EXPECT_THAT([&] { world.advance_to(1); }, throws<SimulationError>("lower fluid.cfl"));
}

TEST(BlowUp, IsWhatANanBecomes) {
  World world(Device(), dam());
  world.state().context->queue().write_record(first_list(world).payloads, glm::vec4(0, 0, 0, std::nanf("")));
  EXPECT_THAT([&] { world.advance_to(1); }, throws<SimulationError>("no longer a number"));
}

TEST(LostDevice, IsAnErrorAndNeverAnEmptyFrame) {
  World world(Device(), dam());
  Renderer renderer(world, {64, 64});
  world.state().context->fail("the device was lost");
  EXPECT_THAT([&] { particles_of(world); }, throws<GpuError>("lost"));
  EXPECT_THAT([&] { renderer.draw(); }, throws<GpuError>("lost"));
  EXPECT_THAT([&] { world.advance_to(1); }, throws<GpuError>("lost"));
}

TEST(LostDevice, ThatReturnsZerosIsNoticed) {
  World world(Device(), dam());
  world.state().context->queue().clear(first_list(world).header);
  EXPECT_THAT([&] { particles_of(world); }, throws<GpuError>("0 of 150 particles"));
}

TEST(TooLarge, IsRefusedBeforeAnythingIsAllocated) {
  const Device device({.max_allocated_bytes = 64 << 20});
  for (const double spacing : {1e-4, 1e-6}) {
    EXPECT_THAT([&] { World(device, tank({1, 1, 1}, {1, 1, 1}, spacing)); },
                throws<SceneError>("fluid.spacing", "need at least", "MiB to give, and the host"));
  }
  EXPECT_EQ(device.memory().peak_bytes, 0);
}

TEST(Estimate, BoundsTheMemoryThatAWorldTakes) {
  const Scene scene = tank({1, 1, 1}, {1, 1, 0.5}, 0.015);
  const Estimate foreseen = estimate(Device(), scene);
  const Device device;
  World world(device, scene);
  world.advance_to(1, 1);
  EXPECT_EQ(particles_of(world).size(), foreseen.particles);
  EXPECT_LE(device.memory().peak_bytes, foreseen.gpu_bytes);
}

TEST(World, RefusesToGoBackInTime) {
  World world(Device(), dam());
  world.advance_to(0.01);
  EXPECT_THAT([&] { world.advance_to(0.005); }, throws<InputError>("back"));
}

}  // namespace
}  // namespace myriad::test
