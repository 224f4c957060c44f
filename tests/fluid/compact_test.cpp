#include "myriad/error.hpp"
#include "support/evidence.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

Scene compact(Scene scene) {
  scene.simulation.precision = Precision::compact;
  return scene;
}

glm::dvec3 centre_of(const World& world) {
  const std::vector<FluidParticle> particles = particles_of(world);
  glm::dvec3 sum(0);
  for (const FluidParticle& particle : particles) sum += to_vector(particle.position);
  return sum / static_cast<double>(particles.size());
}

TEST(Compact, StoresEachValueWithinItsStep) {
  Scene scene = tank({0.4, 0.2, 0.4}, {0.2, 0.2, 0.3}, 0.02);
  scene.output.ids = true;
  scene.fluid.volumes[0].velocity = {1.234, -0.0567, 1e-4};
  const Device device;
  const auto exact = particles_of(World(device, scene));
  const auto stored = particles_of(World(device, compact(scene)));
  ASSERT_EQ(stored.size(), exact.size());
  for (std::size_t index = 0; index < exact.size(); ++index) {
    ASSERT_EQ(stored[index].id, exact[index].id);
    ASSERT_LT(glm::distance(to_vector(stored[index].position), to_vector(exact[index].position)),
              2 * 0.052 / 16384);
    ASSERT_LT(glm::distance(to_vector(stored[index].velocity), to_vector(exact[index].velocity)),
              2 * 1.234 / 4096);
    ASSERT_NEAR(stored[index].density, exact[index].density, 0.01);
  }
}

MYRIAD_TEST_EACH_SOLVER(Compact, KeepsTheFrontOfADamBreakWithOrWithoutIds) {
  const Device device;
  const auto front = [&](const Scene& scene) {
    World world(device, scene);
    world.advance_to(0.35);
    return std::ranges::max(particles_of(world), {},
                            [](const FluidParticle& particle) { return particle.position[0]; })
        .position[0];
  };
  Scene scene = tank({2, 0, 0.7}, {0.3, 0, 0.6}, 0.01);
  const double exact = front(scene);
  const double without_ids = front(compact(scene));
  expect_error("Compact: the front of a dam break, against f32", without_ids / exact - 1, 0.01);
  scene.output.ids = true;
  EXPECT_EQ(front(compact(scene)), without_ids);
}

MYRIAD_TEST_EACH_SOLVER(Compact, ReadsTheStillTankAsF32Does) {
  const Device device;
  for (Scene scene :
       {tank({0.4, 0, 0.5}, {0.4, 0, 0.4}, 0.01), tank({0.2, 0.2, 0.4}, {0.2, 0.2, 0.3}, 0.02)}) {
    scene.probes = {{"floor", PressureAt{{0.1, 0.1, 0}}}, {"wall", PressureAt{{0, 0.1, 0.1}}}};
    World world(device, compact(scene));
    const double depth = std::get<Box>(scene.fluid.volumes[0].shape).max[2];
    for (int sample = 1; sample <= 10; ++sample) {
      world.advance_to(0.05 * sample);
      constexpr std::string_view figure = "Compact: a still tank, each sample on the floor and the wall";
      expect_error(figure, world.read_probes()[0][0] / (water_density * gravity * depth) - 1, 0.03);
      expect_error(figure, world.read_probes()[1][0] / (water_density * gravity * (depth - 0.1)) - 1, 0.03);
    }
  }
}

MYRIAD_TEST_EACH_SOLVER(Compact, FallsFreely) {
  Scene scene = compact(tank({1, 0, 3}, {}, 0.02));
  scene.fluid.volumes[0].shape = Box{{0.4, 0, 2.7}, {0.6, 0, 2.9}};
  World world(Device(), scene);
  world.advance_to(0.6);
  expect_error("Compact: the distance of a free fall", (2.8 - centre_of(world).z) / (gravity * 0.18) - 1,
               0.005);
}

TEST(Compact, DriftsAtATenThousandthOfTheSoundSpeed) {
  Scene scene = compact(tank({1, 0, 1}, {}, 0.02));
  scene.simulation.gravity = {0, 0, 0};
  scene.fluid.sound_speed = 30;
  scene.fluid.volumes = {{Box{{0.3, 0, 0.3}, {0.7, 0, 0.7}}, {0.003, 0, 0}}};
  World world(Device(), scene);
  const glm::dvec3 start = centre_of(world);
  world.advance_to(1);
  expect_error("Compact: a drift at 1/10,000 of the sound speed",
               glm::distance(centre_of(world) - start, glm::dvec3(0.003, 0, 0)) / 0.003, 0.02);
}

TEST(Compact, ReportsWhatLeavesItsRange) {
  Scene scene = compact(tank({0.6, 0, 0.4}, {}, 0.02));
  scene.fluid.volumes[0].shape = Box{{0.2, 0, 0.3}, {0.3, 0, 0.4}};
  scene.fluid.sound_speed = 2;
  World world(Device(), scene);
  EXPECT_THAT([&] { world.advance_to(1); }, throws<SimulationError>("faster than sound"));
  EXPECT_THROW(particles_of(world), SimulationError);
  scene.fluid.volumes[0].velocity = {1e6, 0, 0};
  EXPECT_THAT([&] { World(Device(), scene); }, throws<SceneError>("faster than sound"));
}

}  // namespace
}  // namespace myriad::test
