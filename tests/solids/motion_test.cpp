#include <gtest/gtest.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "support/meshes.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

constexpr Box paddle{{0.4, 0.4, 0.4}, {0.6, 0.5, 0.7}};

/// Holds each vertex of a collider, and its velocity, to a function of where it began and of time.
template <class Path>
void expect_path(const Collider& collider, const Path& path) {
  const Scene scene{.simulation = {.duration = 1, .gravity = {}},
                    .domain = {.max = {3, 3, 3}},
                    .colliders = {collider},
                    .bodies = {{"far", Sphere{{2.5, 2.5, 2.5}, 0.3}, 1}}};
  World world(Device(), scene);
  const std::vector<glm::dvec3> start = geometry::triangles_of(collider.shape).vertices;
  for (const double time : {0.05, 0.13, 0.27, 0.45}) {
    world.advance_to(time);
    const SurfaceState now = world.read_rigid_surfaces().front();
    ASSERT_EQ(now.positions.size(), start.size());
    for (std::size_t vertex = 0; vertex < start.size(); ++vertex) {
      const glm::dvec3 velocity =
          (path(start[vertex], time + 1e-6) - path(start[vertex], time - 1e-6)) / 2e-6;
      ASSERT_LT(glm::distance(to_vector(now.positions[vertex]), path(start[vertex], time)), 1e-4) << time;
      ASSERT_LT(glm::distance(to_vector(now.velocities[vertex]), velocity), 2e-3) << time;
    }
  }
}

TEST(Kinematics, FollowsItsFormulaFromStartToStop) {
  const glm::dvec3 pivot(0.5, 0.5, 0);
  const Motion motion{.velocity = {1, 0, 0},
                      .spin = {0, 0, 200},
                      .amplitude = {0, 0.1, 0},
                      .swing = {30, 0, 0},
                      .frequency = 2,
                      .phase = 90,
                      .start = 0.1,
                      .stop = 0.4,
                      .pivot = geometry::to_vec3(pivot)};
  expect_path({.shape = paddle, .motion = motion}, [&](glm::dvec3 point, double time) {
    const double t = std::clamp(time, 0.1, 0.4) - 0.1;
    const double wave = std::cos(4 * std::numbers::pi * t) - 1;
    const glm::dvec3 turn = glm::radians(glm::dvec3(30 * wave, 0, 200 * t + 1e-12));
    const glm::dvec3 axis = glm::normalize(turn);
    const glm::dvec3 arm = point - pivot;
    const double angle = glm::length(turn);
    return pivot + glm::dvec3(t, 0.1 * wave, 0) + arm * std::cos(angle) +
           glm::cross(axis, arm) * std::sin(angle) + axis * glm::dot(axis, arm) * (1 - std::cos(angle));
  });
}

TEST(Kinematics, FollowsItsTableAndHoldsBeyondIt) {
  const Motion motion{
      .table = {{0.1, {}, {}}, {0.2, {0.1, 0, 0}, {20, 0, 0}}, {0.4, {0.1, 0.4, 0}, {20, 40, 400}}}};
  const glm::dvec3 pivot(0.5, 0.45, 0.55);
  expect_path({.shape = badly_wound(paddle, 0.1), .motion = motion}, [&](glm::dvec3 point, double time) {
    const double first = std::clamp((time - 0.1) / 0.1, 0.0, 1.0);
    const double second = std::clamp((time - 0.2) / 0.2, 0.0, 1.0);
    return pivot + glm::dvec3(0.1 * first, 0.4 * second, 0) +
           geometry::rotation_of({20 * first, 40 * second, 400 * second}) * (point - pivot);
  });
}

TEST(Kinematics, OfASkinBlendsItsJointsAndLoops) {
  MeshData data = *badly_wound(paddle, 0.1).data;
  Animation animation{.joints = 2, .rate = 5};
  const auto weight_of = [](double z) { return static_cast<float>((z - 0.4) / 0.3); };
  for (const Vec3& vertex : data.vertices)
    animation.skin.push_back({{0, 1}, {1 - weight_of(vertex[2]), weight_of(vertex[2])}});
  const auto shifted = [](float x) { return JointMatrix{{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, 0}}}; };
  animation.poses = {shifted(0), shifted(0), shifted(0), shifted(0.2F), shifted(0), shifted(0)};
  data.animation = animation;
  const Collider collider{.shape = Mesh{.data = std::make_shared<MeshData>(data), .scale = {2, 1, 1}},
                          .motion = Motion{.velocity = {0, 1, 0}}};
  expect_path(collider, [&](glm::dvec3 point, double time) {
    return point + glm::dvec3(2 * weight_of(point.z) * (0.2 - std::abs(std::fmod(time, 0.4) - 0.2)), time, 0);
  });
}

TEST(Kinematics, OfASkinUsesEveryJointAndMorphTarget) {
  MeshData data = *badly_wound(paddle, 0.1).data;
  Animation animation{.joints = 6, .rate = 1, .sets = 2, .morph_weights = {0, 0, 0.5, 1}};
  for (std::uint32_t vertex = 0; vertex < data.vertices.size(); ++vertex) {
    animation.skin.insert(animation.skin.end(),
                          {{{0, 1, 2, 3}, {0.2F, 0.2F, 0.2F, 0.2F}}, {{4, 5}, {0.1F, 0.1F}}});
    if (data.vertices[vertex][2] > 0.6)
      animation.morphs.insert(animation.morphs.end(), {{vertex, 0, {0, 1, 0}}, {vertex, 1, {0, 0, 0.3F}}});
  }
  animation.poses.assign(12, {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}});
  animation.poses.back()[0][3] = 2;
  data.animation = animation;
  expect_path({.shape = Mesh{.data = std::make_shared<MeshData>(data)}}, [](glm::dvec3 point, double time) {
    return point + time * (point.z > 0.6 ? glm::dvec3(0.2, 0.5, 0.3) : glm::dvec3(0.2, 0, 0));
  });
}

}  // namespace
}  // namespace myriad::test
