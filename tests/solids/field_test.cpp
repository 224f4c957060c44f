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

double distance_to_face(const glm::dvec3& point, const std::array<glm::dvec3, 3>& corners) {
  const glm::dvec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
  double to_rim = HUGE_VAL;
  bool is_over = true;
  for (std::size_t side = 0; side < 3; ++side) {
    const glm::dvec3 edge = corners.at((side + 1) % 3) - corners.at(side);
    const glm::dvec3 arm = point - corners.at(side);
    const double share = std::clamp(glm::dot(arm, edge) / glm::dot(edge, edge), 0.0, 1.0);
    to_rim = std::min(to_rim, glm::distance(arm, share * edge));
    is_over &= glm::dot(glm::cross(edge, arm), normal) > 0;
  }
  return is_over ? std::abs(glm::dot(point - corners[0], normal)) : to_rim;
}

TEST(DistanceField, FindsTheNearestOfAnyNumberOfScatteredTriangles) {
  const Device device;
  for (const std::uint32_t count : {1, 4, 5, 17, 64, 65, 1500}) {
    std::mt19937 random(count);
    std::uniform_real_distribution<double> any(0, 1);
    const auto anywhere = [&] { return glm::dvec3{any(random), any(random), any(random)}; };
    const auto data = std::make_shared<MeshData>();
    std::vector<std::array<glm::dvec3, 3>> faces(count);
    for (std::uint32_t face = 0; face < count; ++face) {
      const glm::dvec3 centre = anywhere();
      const double size = 0.3 * std::pow(0.01, any(random));
      for (glm::dvec3& corner : faces[face]) {
        corner = centre + size * (anywhere() - 0.5);
        data->vertices.push_back(geometry::to_vec3(corner));
      }
      data->triangles.push_back({3 * face, 3 * face + 1, 3 * face + 2});
    }
    const std::vector<float> field =
        distance_field(device, Mesh{data}, {{}, {1, 1, 1}}, {8, 8, 8}).read().get();
    for (std::size_t index = 0; index < field.size(); ++index) {
      const glm::dvec3 point = (glm::dvec3(glm::uvec3(index % 8, index / 8 % 8, index / 64)) + 0.5) / 8.0;
      double nearest = HUGE_VAL;
      for (const auto& corners : faces) nearest = std::min(nearest, distance_to_face(point, corners));
      ASSERT_NEAR(std::abs(field[index]), nearest, 1e-5) << count << " triangles, cell " << index;
    }
  }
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
