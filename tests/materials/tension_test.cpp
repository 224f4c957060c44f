#include <glm/trigonometric.hpp>

#include "materials/support.hpp"

namespace myriad::test {
namespace {

constexpr double fine = 1e-4;  // m, the spacing
constexpr double water_tension = 0.072;

/// Without gravity, in a domain that leaves `radius` room for a drop at its middle.
Scene drop_scene(int dimensions, double radius) {
  const double side = 2.4 * radius + 24 * fine;
  const Vec3 middle{side / 2, dimensions == 3 ? side / 2 : 0, side / 2};
  Scene scene = vessel({side, 2 * middle[1], side}, fine, {{Sphere{middle, radius}}});
  scene.simulation.gravity = {};
  scene.fluid.surface_tension = water_tension;
  scene.probes = {{"middle", PressureAt{middle}}, {"corner", PressureAt{{side / 10, middle[1], side / 10}}}};
  return scene;
}

double radius_for(std::size_t particles, int dimensions) {
  const double volume = static_cast<double>(particles) / std::numbers::pi;
  return fine * (dimensions == 3 ? std::cbrt(0.75 * volume) : std::sqrt(volume));
}

// Rayleigh (1879), for the second mode of a ball or a cylinder.
double ringing_period(double radius, int dimensions) {
  return 2 * std::numbers::pi *
         std::sqrt(water_density * std::pow(radius, 3) / (water_tension * (dimensions == 3 ? 8 : 6)));
}

void expect_laplace(int dimensions, double spacings) {
  World world(Device(), drop_scene(dimensions, spacings * fine));
  const std::size_t count = particles_of(world).size();
  const double radius = radius_for(count, dimensions);
  for (int sample = 1; sample <= 6; ++sample) {
    world.advance_to(sample * ringing_period(radius, dimensions) / 3);
    expect_error(
        fmt::format("Laplace's pressure in a drop in {}D, {} spacings in radius", dimensions, spacings),
        world.read_probes()[0][0] * radius / ((dimensions - 1) * water_tension) - 1, 0.05);
  }
  const std::vector<FluidParticle> particles = particles_of(world);
  const glm::dvec3 middle = to_vector(std::get<Sphere>(world.scene().fluid.volumes[0].shape).center);
  for (const FluidParticle& particle : particles)
    ASSERT_LT(glm::distance(to_vector(particle.position), middle), radius + 5 * fine);
}

TEST(TensionFlip, GivesADropLaplacesPressure) {
  expect_laplace(2, 20);
}

TEST(LongTensionFlip, GivesABallLaplacesPressure) {
  expect_laplace(3, 12);
}

TEST(TensionFlip, BetweenTwoLiquidsIsTheDifferenceOfTheirs) {
  Scene scene = drop_scene(2, 20 * fine);
  scene.fluid.materials = {{.name = "oil", .density = 900, .surface_tension = 0.032}};
  scene.fluid.volumes[0].material = "oil";
  scene.fluid.volumes.push_back({Box{scene.domain.min, scene.domain.max}});
  World world(Device(), scene);
  const double radius = radius_for(particles_made_of(world, 1).size(), 2);
  world.advance_to(0.02);
  const std::vector<double> pressures = mean_readings(world, 0.06, 8);
  expect_error("Laplace's pressure in a drop of oil under water",
               (pressures[0] - pressures[1]) * radius / (water_tension - 0.032) - 1, 0.05);
}

void expect_rayleigh(double spacings, double bound) {
  Scene scene = drop_scene(3, spacings * fine);
  const glm::dvec3 middle = to_vector(std::get<Sphere>(scene.fluid.volumes[0].shape).center);
  const std::vector<FluidParticle> ball = particles_of(World(Device(), scene));
  const double radius = radius_for(ball.size(), 3);
  const double period = ringing_period(radius, 3);
  constexpr double amplitude = 0.08;
  Points points;
  for (const FluidParticle& particle : ball) {
    const glm::vec3 velocity = (to_vector(particle.position) - middle) * glm::dvec3(-0.5, -0.5, 1) *
                               (amplitude * 2 * std::numbers::pi / period);
    points.positions.push_back(particle.position);
    points.velocities.push_back({velocity.x, velocity.y, velocity.z});
  }
  scene.fluid.volumes = {{.points = std::make_shared<const Points>(points)}};
  World world(Device(), scene);
  Rows rows;
  std::vector<double> crossings;
  for (int sample = 1; sample <= 28; ++sample) {
    const double phase = sample / 20.0;
    world.advance_to(phase * period);
    const double stretch = mean_of(particles_of(world), [&](const FluidParticle& particle) {
      const glm::dvec3 arm = (to_vector(particle.position) - middle) / radius;
      return (arm.z * arm.z - arm.x * arm.x) / 0.6;
    });
    if (!rows.empty() && stretch * rows.back()[2] < 0)
      crossings.push_back(phase - stretch / (stretch - rows.back()[2]) / 20);
    rows.push_back({phase, amplitude * std::sin(2 * std::numbers::pi * phase), stretch});
  }
  ASSERT_EQ(crossings.size(), 2);
  record_curve("materials", "A ringing drop: its stretch", "Rayleigh's periods", rows, 2.8e-3 / spacings);
  expect_error(fmt::format("Rayleigh's period of a drop {} spacings in radius", spacings), crossings[1] - 1,
               bound);
}

// The error is of the first order in the spacing; see the limits in docs/materials.md.
TEST(LongTensionFlip, RingsACoarseDropNearRayleighsPeriod) {
  expect_rayleigh(14, 0.16);
}

TEST(LongTensionFlip, RingsADropAtRayleighsPeriodOnAGpu) {
  if (Device().info().kind == AdapterKind::cpu) GTEST_SKIP() << "this would take hours on the CPU driver";
  expect_rayleigh(48, 0.05);
}

// That of the cap which has this height of its centroid, over the root of its volume.
double angle_of_cap(double height, int dimensions) {
  int tenths = 10;
  for (; tenths < 1790; ++tenths) {
    const double theta = glm::radians(tenths / 10.0);
    const double area = theta - std::sin(theta) * std::cos(theta);
    const double rise = 1 - std::cos(theta);
    const double own =
        dimensions == 2 ? (2 * std::pow(std::sin(theta), 3) / (3 * area) - std::cos(theta)) / std::sqrt(area)
                        : rise * (4 - rise) / (4 * (3 - rise)) /
                              std::cbrt(std::numbers::pi * rise * rise * (3 - rise) / 3);
    if (own > height) break;
  }
  return tenths / 10.0;
}

/// The floor is the domain's if it is at 0, and otherwise a collider.
void expect_contact_angle(int dimensions, double angle, double floor) {
  constexpr double radius = 14 * fine;
  const double side = (dimensions == 3 ? 4.6 : 7) * radius;
  const double across = dimensions == 3 ? side : 0;
  Scene scene =
      vessel({side, across, floor + 2.4 * radius}, fine,
             {{.shape = Sphere{{side / 2, across / 2, floor}, radius}, .material = "drop"}},
             {{.name = "drop", .viscosity = 1e-5, .surface_tension = water_tension, .contact_angle = angle}});
  scene.simulation.gravity = {};
  if (floor > 0) scene.colliders = {{Box{{-side, -side, -side}, {2 * side, 2 * side, floor}}}};
  World world(Device(), scene);
  double mean = 0;
  for (int sample = 0; sample < 8; ++sample) {
    world.advance_to(0.1 + 0.01 * sample);
    const std::vector<FluidParticle> particles = particles_of(world);
    const double height =
        mean_of(particles, [&](const FluidParticle& particle) { return particle.position[2] - floor; });
    mean += angle_of_cap(height / fine / std::pow(static_cast<double>(particles.size()), 1.0 / dimensions),
                         dimensions) /
            8;
  }
  expect_error(fmt::format("The contact angle of a sessile drop at {}°, in {}D", angle, dimensions),
               mean - angle, 10, "degrees");
}

TEST(TensionFlip, GivesASessileDropItsContactAngle) {
  expect_contact_angle(2, 45, 0);
  expect_contact_angle(2, 135, 0);
}

TEST(LongTensionFlip, GivesASessileDropItsContactAngleOnAnySolid) {
  for (const double angle : {45.0, 135.0}) {
    expect_contact_angle(2, angle, 7 * fine);
    expect_contact_angle(3, angle, 0);
  }
}

TEST(TensionFlip, SetsTheStepOfASmallDrop) {
  Scene scene = drop_scene(2, 20 * fine);
  scene.fluid.materials = {{.name = "stiff", .surface_tension = 0.3}};
  EXPECT_EQ(estimate(Device(), scene).step_material, "stiff");
  const Scene pool = vessel({1, 0, 1}, 0.05, {block_of("water", {}, {1, 0, 0.5})});
  EXPECT_EQ(estimate(Device(), pool).step_material, "");
}

}  // namespace
}  // namespace myriad::test
