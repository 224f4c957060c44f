#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/evidence.hpp"
#include "support/meshes.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

constexpr double karman = 0.41;

struct River {
  double depth;
  double slope;
  double roughness;
  double bed = 0;  ///< The height of a mesh that is the bed, or 0 for the floor

  /// The logarithmic law, with z0 = k / 30 + 0.11 nu / u*.
  double speed_at(double height, double of_depth) const {
    const double friction_velocity = std::sqrt(gravity * of_depth * slope);
    return friction_velocity / karman * std::log(height / (roughness / 30 + 1.1e-7 / friction_velocity));
  }
  /// Its mean over the depth is Keulegan's (1938) law.
  double mean_speed(double of_depth) const { return speed_at(of_depth / std::numbers::e, of_depth); }
  double normal_depth(double discharge) const {
    double normal = depth;
    for (int iteration = 0; iteration < 30; ++iteration)
      normal = std::sqrt(normal * discharge / mean_speed(normal));
    return normal;
  }

  /// It is endless, and gravity leans along it. The ripples of FLIP's surface push the water to and fro, so
  /// its period is long enough to take their mean.
  Scene scene(double spacing) const {
    const double length = (tests_flip() ? 96 : 12) * spacing;
    Scene scene = tank({length, 0, bed + 1.5 * depth}, {}, spacing);
    scene.simulation.gravity[0] = gravity * slope;
    scene.domain.periodic[0] = true;
    scene.fluid.volumes = {{Box{{0, 0, bed}, {length, 0, bed + depth}}, {0.85 * mean_speed(depth), 0, 0}}};
    if (bed == 0) scene.domain.roughness = roughness;
    if (bed != 0)
      scene.colliders = {
          {.shape = badly_wound(Box{{-1, -1, -1}, {length + 1, 1, bed}}, 10), .roughness = roughness}};
    return scene;
  }
};

double mean_speed_of(const std::vector<FluidParticle>& particles) {
  double sum = 0;
  for (const FluidParticle& particle : particles) sum += particle.velocity[0];
  return sum / static_cast<double>(particles.size());
}

struct RoughChannel : testing::TestWithParam<River> {};

// In 1.5 U / (g S), its speed comes twenty times nearer to the end.
TEST_P(RoughChannel, ReachesItsNormalDepth) {
  const River channel = GetParam();
  for (const int layers : {10, 20}) {
    Scene scene = channel.scene(channel.depth / layers);
    scene.simulation.duration = 1.5 * channel.mean_speed(channel.depth) / (gravity * channel.slope);
    World world(Device(), scene);
    world.advance_to(scene.simulation.duration);
    std::vector<FluidParticle> particles = particles_of(world);
    expect_error("Channels, rough and smooth: the depth, against the normal depth of their discharge",
                 channel.depth / channel.normal_depth(mean_speed_of(particles) * channel.depth) - 1, 0.05);
    std::ranges::sort(particles, {}, [](const FluidParticle& particle) { return particle.position[2]; });
    Rows profile;
    for (int band = 0; band < 10; ++band) {
      const double height = channel.depth * (band + 0.5) / 10;
      const auto first = particles.begin() + std::ssize(particles) * band / 10;
      profile.push_back({height, channel.speed_at(height, channel.depth),
                         mean_speed_of({first, first + std::ssize(particles) / 10})});
    }
    record_curve("channels",
                 fmt::format("Roughness {} m, slope {}: speed, m/s", channel.roughness, channel.slope),
                 "Height, m", profile, scene.fluid.spacing);
  }
}

constexpr std::array channels{River{0.2, 0.005, 0.01}, River{2, 0.002, 0.3, 0.53}, River{0.1, 0.004, 0}};
INSTANTIATE_TEST_SUITE_P(Long, RoughChannel, testing::ValuesIn(channels));
INSTANTIATE_TEST_SUITE_P(LongFlip, RoughChannel, testing::ValuesIn(channels));

// Before the bed has slowed the first layer, its stress is that of the law for the free stream.
MYRIAD_TEST_EACH_SOLVER(WallLaw, SlowsASheetOfWaterByTheForceThatTheBedFeels) {
  const Device device;
  const auto loss_over = [&](double roughness, bool wall_law) {
    Scene scene = tank({0.24, 0, 0.24}, {}, 0.02);
    scene.domain.periodic[0] = true;
    scene.domain.wall_law = wall_law;
    scene.fluid.volumes = {{Box{{0, 0, 0.04}, {1, 0, 0.16}}, {1, 0, 0}}};
    scene.colliders = {{.shape = Box{{-1, -1, -1}, {1, 1, 0.04}}, .name = "bed", .roughness = roughness}};
    World world(device, scene);
    double impulse = 0;
    for (int sample = 1; sample <= 5; ++sample) {
      world.advance_to(0.02 * sample);
      impulse += 0.02 * world.read_bodies()[0].fluid_force[0] / (water_density * 0.24);
    }
    const double loss = 0.12 * (1 - mean_speed_of(particles_of(world)));
    EXPECT_NEAR(impulse, loss, 0.2 * loss + 1e-6);
    return loss / 0.1;
  };
  const double height = tests_flip() ? 0.024 : 0.035;  // At which the solver applies the law
  EXPECT_NEAR(loss_over(0.005, true) / std::pow(karman / std::log(30 * height / 0.005), 2), 1, 0.1);
  const double friction_velocity = std::sqrt(loss_over(0, true));
  EXPECT_NEAR(friction_velocity * (std::log(height * friction_velocity / 1e-6) / karman + 5.4), 1, 0.05);
  EXPECT_NEAR(loss_over(0, false), 0, 1e-5);
}

TEST(WallLaw, RefusesARoughnessThatCannotAct) {
  Scene scene = tank({1, 0, 1}, {1, 0, 0.5}, 0.05);
  scene.domain.wall_law = false;
  scene.colliders = {{.shape = Box{{0, 0, 0}, {1, 1, 0.1}}, .roughness = 0.01}};
  EXPECT_THAT([&] { validate(scene); }, throws<SceneError>("colliders[0].roughness", "domain.wall_law"));
}

}  // namespace
}  // namespace myriad::test
