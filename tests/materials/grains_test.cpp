#include <gmock/gmock.h>
#include <glm/trigonometric.hpp>

#include "materials/support.hpp"

namespace myriad::test {
namespace {

/// Of a heap round the vertical through `middle`, from how much stands in each strip or ring.
struct Heap {
  Heap(const std::vector<FluidParticle>& grains, const Vec3& middle, double spacing) {
    const bool is_cone = middle[1] != 0;
    const double width = 3 * spacing;
    for (const FluidParticle& grain : grains) {
      const auto ring = static_cast<std::size_t>(
          std::hypot(grain.position[0] - middle[0], grain.position[1] - middle[1]) / width);
      heights.resize(std::max(heights.size(), ring + 1));
      heights[ring] +=
          is_cone ? spacing / (9 * std::numbers::pi * (2 * static_cast<double>(ring) + 1)) : spacing / 6;
    }
    std::vector<glm::dvec2> flank;
    for (std::size_t ring = 0; ring < heights.size(); ++ring)
      if (heights[ring] > 0.15 * heights[0] && heights[ring] < 0.8 * heights[0])
        flank.emplace_back((static_cast<double>(ring) + 0.5) * width, heights[ring]);
    line = Line(flank);
  }

  double angle() const { return glm::degrees(std::atan(-line.slope)); }

  std::vector<double> heights;  ///< m
  Line line{std::vector<glm::dvec2>()};
};

/// In spacings, that the grains move on average until then.
double creep_until(World& world, double time) {
  const std::vector<FluidParticle> before = particles_of(world);
  world.advance_to(time);
  auto earlier = before.begin();
  return mean_of(particles_of(world),
                 [&](const FluidParticle& grain) {
                   return glm::distance(to_vector(grain.position), to_vector((earlier++)->position));
                 }) /
         world.scene().fluid.spacing;
}

void expect_repose(int dimensions, double spacing, double angle) {
  const double side = dimensions == 3 ? 0.48 : 0.8;
  const Vec3 spout{side / 2, dimensions == 3 ? side / 2 : 0, dimensions == 3 ? 0.14 : 0.22};
  Scene scene = vessel({side, 2 * spout[1], 0.26}, spacing, {},
                       {{.name = "sand", .density = 1600, .friction_angle = angle}});
  scene.emitters = {{.center = spout,
                     .radius = dimensions == 3 ? 0.024 : 0.015,
                     .velocity = {0, 0, -0.3},
                     .stop = 4,
                     .material = "sand"}};
  World world(Device(), scene);
  world.advance_to(6.5);
  const std::vector<FluidParticle> grains = particles_of(world);
  const Heap heap(grains, spout, spacing);
  expect_error(
      fmt::format("Poured sand in {}D: its slope, against a friction angle of {}°", dimensions, angle),
      heap.angle() - angle, 3, "degrees");
  expect_error("Poured sand: how far its grains creep in 2 s", creep_until(world, 8.5), 0.005, "spacings");
  if (dimensions == 3 || angle != 32) return;
  // A heap that had gained volume would have its centroid higher than its strips' heights put it.
  double moment = 0;
  Rows rows;
  for (std::size_t strip = 0; strip < heap.heights.size(); ++strip) {
    moment += heap.heights[strip] * heap.heights[strip] * 3 / spacing / static_cast<double>(grains.size());
    const double off = (static_cast<double>(strip) + 0.5) * 3 * spacing;
    rows.push_back(
        {off,
         std::max(std::sqrt(0.036 * std::tan(glm::radians(angle))) - off * std::tan(glm::radians(angle)),
                  0.0),
         heap.heights[strip]});
  }
  record_curve("materials", "Poured sand: its height (m)", "From the middle (m)", rows, spacing);
  expect_error("Poured sand: its volume",
               mean_of(grains, [](const FluidParticle& one) { return one.position[2]; }) / moment - 1, 0.03);
}

TEST(LongGrainsFlip, PouredStandAtTheirFrictionAngleAtAnySpacing) {
  for (const double spacing : {0.005, 0.0025}) expect_repose(2, spacing, 32);
  expect_repose(2, 0.004, 25);
}

TEST(LongGrainsFlip, PouredMakeACone) {
  expect_repose(3, 0.004, 32);
}

TEST(LongGrainsFlip, PouredMakeAConeAtAnySpacingOnAGpu) {
  if (Device().info().kind == AdapterKind::cpu) GTEST_SKIP() << "this would take hours on the CPU driver";
  for (const double spacing : {0.0028, 0.002}) expect_repose(3, spacing, 32);
}

// Beverloo et al. (1961): the walls bear the weight above, so the rate does not depend on it.
TEST(LongGrainsFlip, DrainFromAnHourglassAtOneRate) {
  for (const double spacing : {0.005, 0.0035}) {
    Scene scene = vessel({0.2, 0, 0.7}, spacing, {block_of("dry sand", {0, 0, 0.1}, {0.2, 0, 0.68})});
    scene.domain.open_min[2] = true;
    scene.colliders = {{Box{{-0.1, 0, 0.07}, {0.07, 0, 0.1}}}, {Box{{0.13, 0, 0.07}, {0.3, 0, 0.1}}}};
    World world(Device(), scene);
    std::vector<glm::dvec2> levels;
    for (int sample = 1; sample <= 8; ++sample) {
      world.advance_to(0.2 * sample);
      const auto above = std::ranges::count_if(
          particles_of(world), [](const FluidParticle& one) { return one.position[2] > 0.1; });
      levels.emplace_back(world.time(), static_cast<double>(above) * spacing * spacing / 0.2);
    }
    ASSERT_LT(levels.back().y, levels.front().y / 2);
    const Line line(levels);
    Rows rows;
    for (const glm::dvec2& level : levels)
      rows.push_back({level.x, line.intercept + line.slope * level.x, level.y});
    record_curve("materials", "An hourglass: its level, and a straight line (m)", "Time (s)", rows, spacing);
    for (std::size_t sample = 1; sample < levels.size(); ++sample)
      expect_error("An hourglass: its rate at each level, against the mean",
                   (levels[sample].y - levels[sample - 1].y) / 0.2 / line.slope - 1, 0.1);
  }
}

TEST(GrainsFlip, BearABodyAndComeToAFullStop) {
  Scene scene = vessel({0.4, 0, 0.3}, 0.01, {block_of("dry sand", {}, {0.4, 0, 0.12})});
  scene.bodies = {{.shape = Box{{0.14, 0, 0.14}, {0.26, 0, 0.2}}, .density = 2500}};
  World world(Device(), scene);
  world.advance_to(1.5);
  const BodyState landed = world.read_bodies()[0];
  EXPECT_NEAR(landed.position[2], 0.15, 0.01);
  EXPECT_LT(creep_until(world, 2.5), 0.005);
  EXPECT_EQ(highest_speed(world), 0);
  EXPECT_NEAR(world.read_bodies()[0].position[2], landed.position[2], 1e-4);
  expect_error("The force of sand on a body that rests on it",
               world.read_bodies()[0].fluid_force[2] / (landed.mass * gravity) - 1, 0.01);
}

// The grains beside a rigid block settle and hang on it, so it bears more than what stands on it (Marston
// 1930). A body sinks a little into its contacts, which takes back some of that.
TEST(LongGrainsFlip, WeighOnABodyThatTheFloorHolds) {
  const Box buried{{0.2, 0, 0}, {0.4, 0, 0.1}};
  const auto load_on_it = [](const Scene& scene) {
    World world(Device(), scene);
    world.advance_to(1);
    return -world.read_bodies()[0].fluid_force[2];
  };
  for (const auto& [material, level] : {std::pair("dry sand", 0.2), {"dry sand", 0.35}, {"snow", 0.2}}) {
    Scene scene = vessel({0.6, 0, 0.4}, 0.01, {block_of(material, {}, {0.6, 0, level})});
    const double overburden = materials_of(scene)[1].density * gravity * 0.2 * (level - 0.1);
    scene.colliders = {{buried, "fixed"}};
    const double on_a_collider = load_on_it(scene);
    scene.colliders.clear();
    for (const double own_density : {50, 400, 7800}) {
      scene.bodies = {{.shape = buried, .density = own_density}};
      EXPECT_THAT(load_on_it(scene),
                  testing::AllOf(testing::Gt(0.9 * overburden), testing::Lt(1.1 * on_a_collider)))
          << material << " to " << level << " m on " << own_density << " kg/m^3";
    }
  }
}

// Under water the grains weigh less, and press on each other less, so the heap is the same.
TEST(LongGrainsFlip, SlumpUnderWaterAsTheyDoInAir) {
  const auto angle_under = [](double level) {
    Scene scene = vessel({0.8, 0, 0.3}, 0.005, {block_of("dry sand", {0.3, 0, 0}, {0.5, 0, 0.2})});
    if (level > 0) scene.fluid.volumes.push_back(block_of("", {}, {0.8, 0, level}));
    World world(Device(), scene);
    world.advance_to(2.5);
    return Heap(particles_made_of(world, 1), {0.4, 0, 0}, 0.005).angle();
  };
  EXPECT_NEAR(angle_under(0.26), angle_under(0), 4);
}

// A vertical bank stands up to 4 c tan(45 + phi / 2) / (rho g) at most (Terzaghi 1943), which is 0.21 m for
// wet sand.
TEST(LongGrainsFlip, WithCohesionStandInAWallUpToAHeight) {
  for (const double height : {0.1, 0.4}) {
    World world(Device(), vessel({0.8, 0, 0.5}, 0.01, {block_of("wet sand", {}, {0.4, 0, height})}));
    const double moved = creep_until(world, 0.6);
    EXPECT_EQ(moved > 0.5, height > 0.21) << moved;
  }
}

TEST(LongGrainsFlip, WeighOnACloth) {
  const auto sag_under = [](const char* material) {
    Scene scene =
        vessel({0.4, 0.4, 0.4}, 0.0125, {block_of(material, {0.13, 0.13, 0.26}, {0.27, 0.27, 0.32})},
               {{.name = "liquid", .density = 1600, .viscosity = 1e-2}});
    scene.cloths = parse_scene(R"(simulation = { duration = 1 }
domain = { min = [0, 0, 0], max = [0.4, 0.4, 0.4] }
[[cloths]]
sheet = { corner = [0.04, 0.04, 0.25], u = [0.32, 0, 0], v = [0, 0.32, 0], spacing = 0.02 }
stretch_stiffness = 200
pin = [{ min = [0, 0, 0], max = [0.05, 1, 1] }, { min = [0.35, 0, 0], max = [1, 1, 1] },
       { min = [0, 0, 0], max = [1, 0.05, 1] }, { min = [0, 0.35, 0], max = [1, 1, 1] }])",
                               "cloth")
                       .scene.cloths;
    World world(Device(), scene);
    double sag = 0;
    for (int sample = 0; sample < 6; ++sample) {
      world.advance_to(0.7 + 0.05 * sample);
      sag += (0.25 - std::ranges::min(world.read_surfaces()[0].positions, {},
                                      [](const Vec3& one) { return one[2]; })[2]) /
             6;
    }
    for (const FluidParticle& particle : particles_of(world))
      EXPECT_GT(particle.position[2], 0.25 - sag - 0.02);
    return sag;
  };
  EXPECT_NEAR(sag_under("dry sand") / sag_under("liquid"), 1, 0.2);
}

// A lid that fills the vessel packs the snow, whose crush strength rises with the fourth power of its
// density.
TEST(GrainsFlip, OfSnowHardenWhenPressed) {
  Scene scene = vessel({0.12, 0, 0.3}, 0.01, {block_of("snow", {}, {0.12, 0, 0.2})});
  scene.domain.friction = 0;
  scene.colliders = {
      {.shape = Box{{-0.1, 0, 0.2}, {0.3, 0, 0.3}}, .motion = Motion{.velocity = {0, 0, -0.1}}}};
  scene.probes = {{"middle", PressureAt{{0.06, 0, 0.06}}}};
  World world(Device(), scene);
  for (const double packing : {1.2, 1.4}) {
    world.advance_to(2 * (1 - 1 / packing));
    expect_error(
        "Pressed snow: its density",
        mean_of(particles_of(world), [](const FluidParticle& one) { return one.density; }) / (200 * packing) -
            1,
        0.05);
    expect_error("Pressed snow: its pressure, against its law of hardening",
                 world.read_probes()[0][0] / (2000 * std::pow(packing, 4)) - 1, 0.2);
  }
}

TEST(GrainsFlip, OfSnowHoldTogetherOrBreakWhenPulled) {
  for (const double speed : {0.1, 3.0}) {
    Scene scene = vessel(
        {1.2, 0, 0.2}, 0.01,
        {block_of("snow", {0.4, 0, 0.06}, {0.6, 0, 0.14}), block_of("snow", {0.6, 0, 0.06}, {0.8, 0, 0.14})});
    scene.simulation.gravity = {};
    scene.fluid.volumes[0].velocity = {-speed, 0, 0};
    scene.fluid.volumes[1].velocity = {speed, 0, 0};
    World world(Device(), scene);
    world.advance_to(0.1);
    const double kept =
        mean_of(particles_of(world), [](const FluidParticle& one) { return std::abs(one.velocity[0]); }) /
        speed;
    EXPECT_NEAR(kept, speed > 1 ? 1 : 0, 0.15);
  }
}

}  // namespace
}  // namespace myriad::test
