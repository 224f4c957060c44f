#include <glm/trigonometric.hpp>
#include <numbers>

#include "solids/cloth_support.hpp"

namespace myriad::test {
namespace {

// Gravity leans by 20 degrees, whose tangent is 0.364.
TEST(Cloth, SticksOrSlidesOnASlopeByCoulombsLaw) {
  const double angle = glm::radians(20.0);
  Scene scene = room();
  scene.simulation.gravity = {gravity * std::sin(angle), 0, -gravity * std::cos(angle)};
  scene.domain.friction = 0.4;
  for (const double friction : {0.4, 0.1}) {
    scene.cloths.push_back({.name = scene.cloths.empty() ? "rough" : "smooth",
                            .shape = Sheet{{0.1, friction, 0.01}, {0.1, 0, 0}, {0, 0.1, 0}, 0.025},
                            .stretch_stiffness = 100,
                            .air_density = 0,
                            .friction = friction,
                            .thickness = 0.01});
  }
  World world(shared_device(), scene);
  world.advance_to(0.4);
  const std::vector<SurfaceState> cloths = world.read_surfaces();
  EXPECT_NEAR(mean_position(cloths[0]).x, 0.15, 1e-5);
  EXPECT_NEAR(mean_position(cloths[0]).z, 0.01, 1e-5);
  const double slide = gravity * (std::sin(angle) - 0.2 * std::cos(angle)) * 0.4 * 0.4 / 2;
  EXPECT_NEAR(mean_position(cloths[1]).x - 0.15, slide, 0.01 * slide);
}

TEST(Cloth, ThatStartsOnACrateOrAtAWallIsNotThrownOff) {
  Scene scene = room();
  scene.bodies = {{"crate", Box{{0.35, 0.35, 0}, {0.65, 0.65, 0.1}}, 500}};
  scene.cloths = {{.name = "at the wall", .shape = Sheet{{0, 0.1, 0.9}, {0.1, 0, 0}, {0, 0.1, 0}, 0.025}}};
  World world(shared_device(), scene);
  world.advance_to(0.05);
  Cloth cover = napkin(0.2, 0.1, 0.025);
  cover.thickness = 0.02;
  world.add({.cloths = {cover}});
  for (int sample = 2; sample <= 7; ++sample) {
    world.advance_to(0.05 * sample);
    EXPECT_LT(bounds_of(world.read_surfaces()[1]).max[2], 0.122) << world.time();
  }
  // It bounces off a skin that grows at 0.08 m/s, and so leaves at up to twice that.
  EXPECT_LT(bounds_of(world.read_surfaces()[0]).min[0], 0.17 * world.time());
  EXPECT_NEAR(mean_position(world.read_surfaces()[1]).z, 0.12, 0.001);
}

TEST(Cloth, IsStoppedByAThinPlateAtSpeed) {
  Scene scene = room();
  scene.colliders = {{Box{{0.2, 0.2, 0.5}, {0.8, 0.8, 0.5}}}};
  scene.cloths = {napkin(0.2, 0.9, 0.02)};
  scene.cloths[0].velocity = {0, 0, -40};
  scene.cloths[0].air_density = 0;
  const Box bounds = bounds_of(surface_at(scene, 0.05));
  EXPECT_GT(bounds.min[2], 0.5);
  EXPECT_LT(bounds.max[2], 0.53);
}

TEST(Cloth, RidesOnARisingMesh) {
  Scene scene = room();
  scene.colliders = {{.shape = cup({{0.3, 0.3, 0.1}, {0.7, 0.7, 0.2}}, 0.2), .motion = Motion{{0, 0, 3}}}};
  scene.cloths = {napkin(0.2, 0.3, 0.02)};
  const Box bounds = bounds_of(surface_at(scene, 0.2));
  EXPECT_GT(bounds.min[2], 0.7);
  EXPECT_LT(bounds.max[2], 0.73);
}

void expect_pins_to_follow(const Collider& collider, const glm::dvec3& first, const glm::dvec3& second) {
  Scene scene = room();
  scene.colliders = {collider};
  scene.cloths = {{.name = "cape",
                   .shape = Sheet{{0.4, 0.45, 0.8}, {0.2, 0, 0}, {0, 0, -0.2}, 0.04},
                   .stretch_stiffness = 100,
                   .pin = {{{0, 0, 0.79}, {1, 1, 1}, collider.name}}}};
  const SurfaceState cape = surface_at(scene, 0.25);
  EXPECT_LT(glm::distance(to_vector(cape.positions[0]), first), 1e-3);
  EXPECT_LT(glm::distance(to_vector(cape.positions[5]), second), 1e-3);
  EXPECT_LT(glm::distance(mean_position(cape), (first + second) / 2.0), 0.13);
}

constexpr Box rail{{0.35, 0.49, 0.79}, {0.65, 0.51, 0.81}};

TEST(Cloth, IsCarriedByPinsOnAMovingCollider) {
  expect_pins_to_follow({rail, "rail", Motion{.velocity = {0.8, 0, 0}, .spin = {0, 0, 360}}},
                        {0.75, 0.4, 0.8}, {0.75, 0.6, 0.8});
}

TEST(Cloth, IsCarriedByPinsOnAnAnimatedMesh) {
  MeshData data = *to_mesh(geometry::triangles_of(rail)).data;
  data.animation = {std::vector<SkinWeights>(data.vertices.size(), {{}, {1, 0, 0, 0}}), 1, 100};
  for (int pose = 0; pose <= 50; ++pose) {
    const float time = static_cast<float>(pose) / 100;
    const float sine = std::sin(2 * std::numbers::pi_v<float> * time);
    const float cosine = std::cos(2 * std::numbers::pi_v<float> * time);
    data.animation->poses.push_back({{{cosine, -sine, 0, (1 - cosine + sine) / 2 + 0.8F * time},
                                      {sine, cosine, 0, (1 - cosine - sine) / 2},
                                      {0, 0, 1, 0}}});
  }
  expect_pins_to_follow({Mesh{std::make_shared<MeshData>(data)}, "rail"}, {0.75, 0.4, 0.8}, {0.75, 0.6, 0.8});
}

Scene trampoline(double ball_density) {
  Scene scene = room();
  scene.cloths = {napkin(0.4, 0.5, 0.025)};
  scene.cloths[0].stretch_stiffness = 500;
  scene.cloths[0].damping = 10;
  scene.cloths[0].thickness = 0.02;  // The heights of the ball include it.
  scene.cloths[0].pin = {
      {{0, 0, 0}, {0.3, 1, 1}}, {{0.7, 0, 0}, {1, 1, 1}}, {{0, 0, 0}, {1, 0.3, 1}}, {{0, 0.7, 0}, {1, 1, 1}}};
  scene.bodies = {{"ball", Sphere{{0.5, 0.5, 0.59}, 0.06}, ball_density}};
  return scene;
}

TEST(LongCloth, BearsALightOrAHeavyBall) {
  for (const double density : {2.0, 1000.0}) {
    World world(shared_device(), trampoline(density));
    double highest = 0;
    double lowest = 1;
    for (int frame = 0; frame < 20; ++frame) {
      world.advance_to(1 + frame / 50.0);
      highest = std::max(highest, world.read_bodies()[0].position[2]);
      lowest = std::min(lowest, world.read_bodies()[0].position[2]);
    }
    EXPECT_GT(lowest, 0.45) << density;
    EXPECT_LT(highest, 0.57) << density;
    EXPECT_EQ(count_crossings(world.read_surfaces()[0], world.read_rigid_surfaces()[0]), 0) << density;
  }
}

TEST(Cloth, StaysBetweenACrateAndTheFloor) {
  Scene scene = room();
  scene.cloths = {napkin(0.3, 0.02, 0.025)};
  scene.cloths[0].stretch_stiffness = 500;
  scene.bodies = {{"crate", badly_wound(Box{{0.42, 0.42, 0.05}, {0.58, 0.58, 0.15}}, 1), 500}};
  World world(shared_device(), scene);
  world.advance_to(0.4);
  const SurfaceState cloth = world.read_surfaces()[0];
  EXPECT_GT(bounds_of(cloth).min[2], 0);
  EXPECT_EQ(count_crossings(cloth, world.read_rigid_surfaces()[0]), 0);
  EXPECT_LT(glm::length(to_vector(world.read_bodies()[0].velocity)), 0.02);
}

glm::dvec3 momentum_of(const World& world) {
  glm::dvec3 sum(0);
  for (const SurfaceState& surface : world.read_surfaces()) sum += to_vector(surface.momentum);
  for (const BodyState& body : world.read_bodies()) sum += body.mass * to_vector(body.velocity);
  return sum;
}

TEST(Cloth, KeepsMomentumInCollisionsWithClothJellyAndABody) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.domain.boundary = Boundary::open;
  scene.cloths = {napkin(0.3, 0.5, 0.025), napkin(0.2, 0.55, 0.02)};
  scene.cloths[1].name = "upper";
  scene.soft_bodies = {{.name = "jelly",
                        .shape = Sphere{{0.49, 0.52, 0.4}, 0.05},
                        .spacing = 0.025,
                        .density = 30,
                        .youngs_modulus = 3e3}};
  scene.bodies = {{"ball", Sphere{{0.52, 0.49, 0.64}, 0.05}, 60, {0.1, 0, -1}}};
  World world(shared_device(), scene);
  const glm::dvec3 before = momentum_of(world);
  world.advance_to(0.3);
  EXPECT_LT(glm::distance(momentum_of(world), before), 1e-3 * glm::length(before));
  const std::vector<SurfaceState> surfaces = world.read_surfaces();
  for (const SurfaceState& surface : surfaces)
    EXPECT_LT(surface.momentum[2], 0.02 * before.z) << surface.name;
  EXPECT_EQ(count_crossings(surfaces[0], surfaces[1]), 0);
  EXPECT_EQ(count_crossings(surfaces[0], surfaces[2]), 0);
}

Scene falling_curtain(bool self_collision) {
  Scene scene = room();
  scene.colliders = {{cup({{0.3, 0.42, 0.03}, {0.7, 0.58, 0.15}}, 0.1)}};
  scene.cloths = {{.name = "curtain",
                   .shape = Sheet{{0.4, 0.5, 0.1}, {0.2, 0.02, 0}, {0.02, 0.03, 0.8}, 0.0125},
                   .stretch_stiffness = 100,
                   .self_collision = self_collision}};
  return scene;
}

TEST(LongCloth, FoldsOnAMeshWithNoCrossingOfEitherKind) {
  World world(shared_device(), falling_curtain(true));
  for (int frame = 1; frame <= 20; ++frame) {
    world.advance_to(frame * 0.05);
    const SurfaceState curtain = world.read_surfaces()[0];
    ASSERT_EQ(count_crossings(curtain, curtain), 0) << frame;
    ASSERT_EQ(count_crossings(curtain, world.read_rigid_surfaces()[0]), 0) << frame;
  }
  EXPECT_LT(bounds_of(world.read_surfaces()[0]).max[2], 0.25);
  const SurfaceState ghost = surface_at(falling_curtain(false), 1);
  EXPECT_GT(count_crossings(ghost, ghost), 0) << "the scene does not test self-collision";
}

}  // namespace
}  // namespace myriad::test
