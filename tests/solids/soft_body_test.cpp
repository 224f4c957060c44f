#include <fmt/format.h>
#include <algorithm>
#include <numbers>

#include "solids/cloth_support.hpp"
#include "support/evidence.hpp"

namespace myriad::test {
namespace {

constexpr double density = 1000;

// Let go straight, a cantilever swings about its sag at its first frequency.
void expect_beam_theory(double poisson_ratio, int cells_across, double length) {
  constexpr double side = 0.04;
  constexpr double youngs_modulus = 1e6;
  const double stiffness = youngs_modulus * std::pow(side, 4) / 12;
  const double line_density = density * side * side;
  const double sag = length / 50;
  const double period =
      2 * std::numbers::pi / 3.516 * std::sqrt(line_density * std::pow(length, 4) / stiffness);
  Scene scene = room();
  scene.simulation.gravity = {0, 0, -8 * stiffness * sag / (line_density * std::pow(length, 4))};
  scene.soft_bodies = {{.name = "beam",
                        .shape = Box{{0.2, 0.5, 0.5}, {0.2 + length, 0.5 + side, 0.5 + side}},
                        .spacing = side / cells_across,
                        .youngs_modulus = youngs_modulus,
                        .poisson_ratio = poisson_ratio,
                        .pin = {{{0, 0, 0}, {0.2, 1, 1}}},
                        .damping = 0}};
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces()[0];
  const auto tip = std::ranges::max_element(start.positions) - start.positions.begin();
  std::vector<double> drops{0};
  constexpr int samples = 80;
  for (int sample = 1; sample <= samples; ++sample) {
    world.advance_to(sample * period / samples);
    drops.push_back(start.positions[tip][2] - world.read_surfaces()[0].positions[tip][2]);
  }
  const double middle = std::ranges::max(drops) / 2;
  std::vector<double> crossings;
  for (int sample = 0; sample < samples; ++sample) {
    const double share = (middle - drops[sample]) / (drops[sample + 1] - drops[sample]);
    if (share >= 0 && share < 1) crossings.push_back((sample + share) / samples);
  }
  ASSERT_EQ(crossings.size(), 2);
  const double frequency = 0.5 / (crossings[1] - crossings[0]);
  const std::string beam =
      fmt::format("A soft beam, {} across, with Poisson's ratio {}", cells_across, poisson_ratio);
  expect_error(beam + ": sag", middle / sag - 1, 0.1);
  expect_error(beam + ": first frequency", frequency - 1, 0.1);
}

TEST(SoftBody, SagsAndSwingsAsABeamDoes) {
  expect_beam_theory(0.4, 2, 0.32);
}

TEST(LongSoftBody, SagsAndSwingsAsABeamDoesAtAnyResolutionAndRatio) {
  expect_beam_theory(0.3, 1, 0.4);
  expect_beam_theory(0, 4, 0.4);
  expect_beam_theory(0.4, 4, 0.4);
  expect_beam_theory(0.49, 3, 0.32);
}

TEST(SoftBody, HasItsShapesMassAndCarriesItsSurface) {
  const geometry::Triangles shape = geometry::triangles_of(Sphere{{0.5, 0.5, 0.5}, 0.1});
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.soft_bodies = {{.name = "ball", .shape = to_mesh(shape), .spacing = 0.04, .velocity = {1, 0, 0}}};
  const SurfaceState ball = surface_at(scene, 0.1);
  const double mass = density * geometry::mass_properties_of(shape).volume;
  EXPECT_NEAR(ball.momentum[0], mass, 1e-4 * mass);
  ASSERT_EQ(ball.positions.size(), shape.vertices.size());
  EXPECT_EQ(ball.triangles, shape.faces);
  for (std::size_t vertex = 0; vertex < shape.vertices.size(); ++vertex)
    ASSERT_LT(
        glm::distance(to_vector(ball.positions[vertex]), shape.vertices[vertex] + glm::dvec3(0.1, 0, 0)),
        1e-5);
}

SoftBody block(double bottom) {
  return {.name = "block",
          .shape = Box{{0.42, 0.42, bottom}, {0.58, 0.58, bottom + 0.08}},
          .spacing = 0.02,
          .damping = 20};
}

double volume_of(const SurfaceState& surface) {
  geometry::Triangles shape{{}, surface.triangles};
  std::ranges::transform(surface.positions, std::back_inserter(shape.vertices), geometry::to_glm);
  return geometry::mass_properties_of(shape).volume;
}

TEST(SoftBody, RestsOnASlopeWithNoGapAndNoCreep) {
  Scene scene = room();
  scene.simulation.gravity = {2.5, 0, -9.5};
  scene.soft_bodies = {block(0)};
  World world(shared_device(), scene);
  world.advance_to(0.3);
  const SurfaceState settled = world.read_surfaces()[0];
  EXPECT_NEAR(bounds_of(settled).min[2], 0, 3e-4);
  world.advance_to(0.5);
  EXPECT_LT(glm::distance(mean_position(world.read_surfaces()[0]), mean_position(settled)), 5e-5);
}

TEST(LongSoftBody, RecoversFromBeingFlattened) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.domain.open_max[2] = true;
  scene.soft_bodies = {block(0.02)};
  scene.soft_bodies[0].youngs_modulus = 2e4;
  scene.soft_bodies[0].velocity = {0, 0, -8};
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces()[0];
  const double volume = volume_of(start);
  double flattest = 1;
  for (int sample = 1; sample <= 20; ++sample) {
    world.advance_to(sample * 1e-3);
    const Box bounds = bounds_of(world.read_surfaces()[0]);
    flattest = std::min(flattest, bounds.max[2] - bounds.min[2]);
  }
  EXPECT_LT(flattest, 0.045);
  world.advance_to(0.7);
  const SurfaceState after = world.read_surfaces()[0];
  EXPECT_NEAR(volume_of(after), volume, 0.03 * volume);
  EXPECT_LT(greatest_stretch(start, after), 1.02);
  EXPECT_LT(highest_speed(after), 8);
}

TEST(LongSoftBody, BearsALightOrAHeavyCrate) {
  for (const double crate_density : {5.0, 50.0, 2000.0}) {
    Scene scene = room();
    scene.soft_bodies = {block(0)};
    scene.bodies = {{"crate", Box{{0.45, 0.45, 0.085}, {0.55, 0.55, 0.145}}, crate_density}};
    World world(shared_device(), scene);
    world.advance_to(0.8);
    const BodyState crate = world.read_bodies()[0];
    EXPECT_NEAR(crate.position[2], 0.108, 0.003) << crate_density;
    EXPECT_NEAR(crate.position[0], 0.5, 0.005) << crate_density;
    EXPECT_LT(glm::length(to_vector(crate.velocity)), 0.01) << crate_density;
  }
}

TEST(LongSoftBody, RestsOnAnotherUnderACloth) {
  Scene scene = room();
  scene.soft_bodies = {block(0), block(0.1)};
  scene.soft_bodies[1].name = "upper";
  scene.cloths = {napkin(0.3, 0.25, 0.015)};
  World world(shared_device(), scene);
  world.advance_to(1);
  const std::vector<SurfaceState> surfaces = world.read_surfaces();
  EXPECT_EQ(count_crossings(surfaces[0], surfaces[2]), 0);
  EXPECT_NEAR(mean_position(surfaces[2]).z, 0.117, 0.005);
  EXPECT_NEAR(mean_position(surfaces[2]).x, 0.5, 0.015);
  EXPECT_GT(bounds_of(surfaces[0]).max[2], 0.155);
}

}  // namespace
}  // namespace myriad::test
