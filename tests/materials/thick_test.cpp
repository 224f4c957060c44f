// Liquids whose stress is solved with their pressure.

#include "materials/support.hpp"

namespace myriad::test {
namespace {

// Huppert (1982), equation 2.13, for a fixed area.
TEST(LongThickFlip, LiquidSpreadsByHuppertsLaw) {
  constexpr double viscosity = 0.01;
  for (const double spacing : {0.004, 0.002}) {
    Scene scene = vessel({0.4, 0, 0.06}, spacing, {block_of("", {}, {0.06, 0, 0.04})});
    scene.fluid.viscosity = viscosity;
    World world(Device(), scene);
    Rows rows;
    for (int sample = 2; sample <= 16; ++sample) {
      world.advance_to(0.25 * sample);
      double front = 0;
      for (const FluidParticle& particle : particles_of(world))
        front = std::max(front, particle.position[0] + spacing / 2);
      const double law =
          1.411 * std::pow(gravity * std::pow(0.06 * 0.04, 3) * world.time() / (3 * viscosity), 0.2);
      rows.push_back({world.time(), law, front});
      if (spacing < 0.004)
        expect_error("A viscous gravity current: its front, against Huppert's law", front / law - 1, 0.05);
    }
    record_curve("materials", "A viscous gravity current: its front (m)", "Time (s)", rows, spacing);
  }
}

void expect_plug_flow(double index, double viscosity, int spacings) {
  constexpr double half = 0.05;
  constexpr double plug = 0.02;  // Half its width
  const double spacing = 2 * half / spacings;
  Scene scene =
      vessel({8 * spacing, 0, 2 * half}, spacing, {block_of("paste", {}, {8 * spacing, 0, 2 * half})},
             {{.name = "paste",
               .density = 1500,
               .viscosity = viscosity,
               .yield_stress = 1500 * gravity * plug,
               .flow_index = index}});
  scene.simulation.duration = 1;
  scene.simulation.gravity = {gravity, 0, 0};
  scene.domain.periodic[0] = true;
  scene.domain.no_slip = true;
  World world(Device(), scene);
  world.advance_to(1);
  const double power = 1 + 1 / index;
  const double speed = std::pow(gravity / viscosity, 1 / index) * std::pow(half - plug, power) / power;
  const double top = highest_speed(world);
  std::vector<glm::dvec2> flanks;
  Rows rows;
  for (const FluidParticle& particle : particles_of(world)) {
    const double off = std::abs(particle.position[2] - half);
    const double share = particle.velocity[0] / top;
    if (share > 0.1 && share < 0.9) flanks.emplace_back(std::pow(1 - share, 1 / power), off);
    rows.push_back({particle.position[2],
                    speed * (1 - std::pow(std::max(off - plug, 0.0) / (half - plug), power)),
                    particle.velocity[0]});
  }
  std::ranges::sort(rows);
  const std::string name = index == 1 ? "Bingham flow in a channel" : "Herschel–Bulkley flow in a channel";
  record_curve("materials", name + " (m/s)", "Height (m)", rows, spacing);
  if (spacings < 32) return;
  expect_error(name + ": the plug's speed", top / speed - 1, 0.05);
  // A liquid that thins leaves its plug more gently, so the edge is harder to place.
  expect_error(name + ": the plug's width", Line(flanks).intercept / plug - 1, index == 1 ? 0.05 : 0.1);
}

TEST(ThickFlip, BinghamFlowHasItsPlug) {
  expect_plug_flow(1, 0.005, 32);
}

TEST(LongThickFlip, HerschelBulkleyFlowHasItsPlug) {
  expect_plug_flow(1, 0.005, 16);
  for (const int spacings : {24, 48}) expect_plug_flow(0.5, 0.04, spacings);
}

TEST(ThickFlip, LiquidTakesTheStepsOfWater) {
  Scene scene = vessel({0.4, 0, 0.2}, 0.01, {block_of("", {}, {0.1, 0, 0.1})});
  const double step = estimate(Device(), scene).time_step;
  scene.fluid.viscosity = 1e3;
  EXPECT_EQ(estimate(Device(), scene).time_step, step);
  // It slumps by about g h^2 t / (8 nu), which is a thousandth of a spacing.
  World world(Device(), scene);
  world.advance_to(1);
  EXPECT_NEAR(mean_of(particles_of(world), [](const FluidParticle& one) { return one.position[2]; }), 0.05,
              0.001);
}

// A viscosity that is a Laplacian of the velocity, with no flux at the surface, would stop it at once.
TEST(ThickFlip, LiquidInFlightKeepsItsSpin) {
  Scene scene = vessel({0.4, 0, 0.4}, 0.005, {{Sphere{{0.2, 0, 0.2}, 0.1}}});
  scene.simulation.gravity = {};
  Points points;
  for (const FluidParticle& particle : particles_of(World(Device(), scene))) {
    points.positions.push_back(particle.position);
    points.velocities.push_back({static_cast<float>(3 * (particle.position[2] - 0.2)), 0,
                                 static_cast<float>(3 * (0.2 - particle.position[0]))});
  }
  scene.fluid.volumes = {{.points = std::make_shared<const Points>(points)}};
  scene.fluid.viscosity = 1;
  World world(Device(), scene);
  const auto momentum = [&] {
    return mean_of(particles_of(world), [](const FluidParticle& one) {
      return (one.position[2] - 0.2) * one.velocity[0] - (one.position[0] - 0.2) * one.velocity[2];
    });
  };
  const double before = momentum();
  world.advance_to(1);
  expect_error("The angular momentum of a thick drop after half a turn", momentum() / before - 1, 0.15);
}

// Prandtl (1920): a strip footing sinks once it presses with (2 + pi) times the yield stress.
TEST(LongThickFlip, PasteBearsABodyUpToPrandtlsLoad) {
  for (const double share : {0.6, 1.6}) {
    constexpr double strength = 500;
    Scene scene = vessel({0.5, 0, 0.3}, 0.005, {block_of("concrete", {}, {0.5, 0, 0.15})});
    scene.bodies = {{.shape = Box{{0.21, 0, 0.15}, {0.29, 0, 0.2}},
                     .density = share * (2 + std::numbers::pi) * strength / (gravity * 0.05)}};
    World world(Device(), scene);
    world.advance_to(1);
    const double sunk = 0.175 - world.read_bodies()[0].position[2];
    EXPECT_EQ(sunk > 0.01, share > 1) << sunk;
  }
}

// The arms of this T are 0.2 m long, and bear 12 kPa at their roots.
TEST(LongThickFlip, MaterialFarBelowItsYieldStressHardlySags) {
  for (const Material& strong :
       {Material{.name = "it", .yield_stress = 1e6}, Material{.name = "it", .viscosity = 1e4},
        Material{.name = "it", .friction_angle = 30, .cohesion = 1e6}}) {
    World world(Device(), vessel({0.8, 0, 0.5}, 0.01,
                                 {block_of("it", {0.3, 0, 0}, {0.5, 0, 0.3}),
                                  block_of("it", {0.1, 0, 0.3}, {0.7, 0, 0.4})},
                                 {strong}));
    const std::vector<FluidParticle> before = particles_of(world);
    world.advance_to(1);
    double most = 0;
    for (auto earlier = before.begin(); const FluidParticle& particle : particles_of(world))
      most = std::max(most, (earlier++)->position[2] - particle.position[2]);
    expect_error("An overhang far below its strength: its sag, against its length", most / 0.2, 0.02);
  }
}

// A thread that falls far enough buckles, and its foot goes round (Ribe 2004).
TEST(LongThickFlip, HoneyCoils) {
  Scene scene = load_scene(scene_path("honey.toml"), {"fluid.spacing=0.001"}).scene;
  World world(Device(), scene);
  const Vec3 nozzle = scene.emitters[0].center;
  double turned = 0;
  std::optional<double> last;
  for (int sample = 0; sample < 40; ++sample) {
    world.advance_to(0.55 + 0.02 * sample);
    std::vector<FluidParticle> thread = particles_of(world);
    std::erase_if(thread, [](const FluidParticle& one) { return std::abs(one.position[2] - 0.05) > 0.004; });
    const double angle =
        std::atan2(mean_of(thread, [&](const FluidParticle& one) { return one.position[1] - nozzle[1]; }),
                   mean_of(thread, [&](const FluidParticle& one) { return one.position[0] - nozzle[0]; }));
    turned += std::remainder(angle - last.value_or(angle), 2 * std::numbers::pi);
    last = angle;
  }
  EXPECT_GT(std::abs(turned), 2 * std::numbers::pi);
}

}  // namespace
}  // namespace myriad::test
