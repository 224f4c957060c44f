#include <gtest/gtest.h>

#include "myriad/distance_field.hpp"
#include "myriad/error.hpp"
#include "support/meshes.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

TEST(DistanceField, OfABadlyWoundMeshIsExactAcrossBindings) {
  const Device device({.default_limits = true, .max_binding_bytes = min_binding_bytes});
  Mesh mesh = badly_wound(Box{{-0.3, -0.2, -0.1}, {0.3, 0.2, 0.1}}, 0.03);
  mesh.rotate = {20, 30, 40};
  const glm::dmat3 back = glm::transpose(geometry::rotation_of(mesh.rotate));
  for (const double band : {0.05, 10.0}) {
    const std::vector<float> field =
        distance_field(device, mesh, {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, {30, 26, 24}, band).read().get();
    for (std::size_t index = 0; index < field.size(); ++index) {
      const glm::dvec3 cell(glm::uvec3(index % 30, index / 30 % 26, index / 30 / 26));
      const glm::dvec3 out =
          glm::abs(back * ((cell + 0.5) / glm::dvec3(30, 26, 24) - 0.5)) - glm::dvec3(0.3, 0.2, 0.1);
      const double exact = glm::length(glm::max(out, 0.0)) + std::min(std::max({out.x, out.y, out.z}), 0.0);
      ASSERT_NEAR(field[index], std::clamp(exact, -band, band), 1e-5) << index;
    }
  }
  EXPECT_THAT([&] { distance_field(device, mesh, {{}, {1, 1, 1}}, {2, 2, 2}, 0); },
              throws<InputError>("band"));
}

TEST(PlainParticles, AreBornInAMeshAndCarriedByAMovingCup) {
  Scene scene{.simulation = {.duration = 1}, .domain = {.max = {2, 1, 1}}};
  const Box inside{{0.3, 0.4, 0.2}, {0.5, 0.6, 0.6}};
  scene.colliders = {{.shape = cup(inside, 0.1), .motion = Motion{.velocity = {0.8, 0, 0.2}}}};
  scene.particles = {{.count = 300,
                      .shape = badly_wound(Sphere{{0.4, 0.5, 0.35}, 0.08}, 1),
                      .motion = {.spread = 0.5, .restitution = 0.2, .friction = 0.5}}};
  World world(Device(), scene);
  const auto each = [&](const auto& check) {
    world.read_particles([&](auto block) {
      for (const PlainParticle& particle : block)
        check(to_vector(particle.position), to_vector(particle.velocity));
    });
  };
  each([](glm::dvec3 position, glm::dvec3) { EXPECT_LT(glm::distance(position, {0.4, 0.5, 0.35}), 0.0801); });
  world.advance_to(1);
  EXPECT_EQ(world.statistics().particles, 300);
  each([](glm::dvec3 position, glm::dvec3 velocity) {
    ASSERT_NEAR(position.x, 1.2, 0.1);
    ASSERT_NEAR(position.y, 0.5, 0.1);
    ASSERT_NEAR(position.z, 0.402, 0.002);
    ASSERT_LT(glm::distance(velocity, {0.8, 0, 0.2}), 0.05);
  });
}

}  // namespace
}  // namespace myriad::test
