// Meshes as users bring them, from $MYRIAD_REFERENCE_DIR/meshes, and the project's own skinned character.

#include <algorithm>
#include <map>
#include <numbers>

#include "myriad/mesh_file.hpp"
#include "myriad/scene_file.hpp"
#include "solids/cloth_support.hpp"
#include "support/records.hpp"

namespace myriad::test {
namespace {

class UsersMesh : public testing::Test {
 protected:
  void SetUp() override {
    if (!reference_path("meshes", "")) GTEST_SKIP() << "MYRIAD_REFERENCE_DIR is not set";
  }

  static Mesh load(const char* name, const Vec3& rotate) {
    return {.data = load_mesh(reference_path("meshes", name).value_or("")).data, .rotate = rotate};
  }

  /// So wide along x, and just above the middle of the room's floor.
  static Mesh fitted(Mesh mesh, double width) {
    Box box = geometry::box_around(mesh);
    mesh.scale.fill(width / (box.max[0] - box.min[0]));
    box = geometry::box_around(mesh);
    mesh.translate = {0.5 - (box.min[0] + box.max[0]) / 2, 0.5 - (box.min[1] + box.max[1]) / 2,
                      0.02 - box.min[2]};
    return mesh;
  }

  static void expect_to_fill_and_drain(int dimensions, double spacing, double seconds, double hole);
  static void expect_drape(const Mesh& mesh, double spacing, double seconds);
  static void expect_mask_to_stay_whole(double tilt, double speed, double seconds);
};
using LongUsersMesh = UsersMesh;

// Inside, the box is a cube of 1 m from z = 1, whose floor is 0.094 m thick. `hole` is the hole's share of
// it.
void UsersMesh::expect_to_fill_and_drain(int dimensions, double spacing, double seconds, double hole) {
  const Scene scene{.simulation = {.duration = seconds, .dimensions = dimensions},
                    .domain = {.min = {-1, -1, 0.7}, .max = {1, 1, 3}, .boundary = Boundary::open},
                    .fluid = {.spacing = spacing, .volumes = {{Box{{-0.4, -0.4, 2.02}, {0.4, 0.4, 2.74}}}}},
                    .colliders = {{load("BoxOpenedHole.obj", {90, 0, 0})}}};
  World world(shared_device(), scene);
  const auto depth_at = [&](double time) {
    world.advance_to(time);
    double volume = 0;
    for (const FluidParticle& particle : particles_of(world)) {
      const auto [x, y, z] = particle.position;
      const double out = std::max(std::abs(x), std::abs(y));
      if (z > 1 && out < 0.5) volume += std::pow(spacing, dimensions);
      const bool in_side = z > 0.91 && z < 2 && out > 0.5 && out < 0.55;
      const bool in_floor = z > 0.91 && z < 1 && out < 0.55 && std::abs(x) + std::abs(y) > 0.11;
      EXPECT_FALSE(in_side || in_floor) << x << ", " << y << ", " << z << " at " << time << " s";
    }
    return volume;
  };
  const double poured = static_cast<double>(world.statistics().seeded) * std::pow(spacing, dimensions);
  const double first = depth_at(0.7);
  EXPECT_GT(first, 0.6 * poured);
  // Torricelli: the root of the depth falls at the rate C hole sqrt(g / 2), and a sharp hole has C = 0.6.
  const double fall = (std::sqrt(first) - std::sqrt(depth_at(seconds))) / (seconds - 0.7);
  const double discharge = fall / (hole * std::sqrt(gravity / 2));
  EXPECT_GT(discharge, 0.3);
  EXPECT_LT(discharge, 0.9);
}

TEST_F(UsersMesh, ThatIsHollowFillsAndDrainsByItsHole) {
  expect_to_fill_and_drain(2, 0.03, 2, 0.198);
}

TEST_F(LongUsersMesh, ThatIsHollowFillsAndDrainsByItsHole) {
  expect_to_fill_and_drain(3, 0.03, 5, 0.0196);
}

void UsersMesh::expect_drape(const Mesh& mesh, double spacing, double seconds) {
  Scene scene = room();
  scene.colliders = {{.shape = fitted(mesh, 0.3), .friction = 1}};
  const double top = geometry::box_around(scene.colliders[0].shape).max[2];
  scene.cloths = {napkin(0.5, top + 0.03, spacing)};
  World world(shared_device(), scene);
  const SurfaceState solid = world.read_rigid_surfaces()[0];
  for (int frame = 1; frame <= 10; ++frame) {
    world.advance_to(seconds * frame / 10);
    ASSERT_EQ(count_crossings(world.read_surfaces()[0], solid), 0) << mesh.data->file << ", frame " << frame;
  }
  const SurfaceState cloth = world.read_surfaces()[0];
  EXPECT_EQ(count_crossings(cloth, cloth), 0) << mesh.data->file;
  EXPECT_NEAR(bounds_of(cloth).max[2], top, 1.5 * spacing) << mesh.data->file;
  EXPECT_LT(bounds_of(cloth).min[2], top / 2) << mesh.data->file;
}

TEST_F(UsersMesh, ThatIsOpenBearsACloth) {
  expect_drape(load("suzanne.ply", {90, 0, 0}), 0.02, 0.5);
  expect_drape(load("teapot.stl", {}), 0.02, 0.5);
}

TEST_F(LongUsersMesh, ThatIsOpenBearsACloth) {
  expect_drape(load("suzanne.ply", {90, 0, 0}), 0.008, 2);
  expect_drape(load("teapot.stl", {}), 0.008, 2);
}

/// Vertices in one place count as one.
std::size_t count_parts(const SurfaceState& surface) {
  std::vector<std::uint32_t> leaders(surface.positions.size());
  std::map<Vec3, std::uint32_t> places;
  for (std::uint32_t vertex = 0; vertex < leaders.size(); ++vertex)
    leaders[vertex] = places.emplace(surface.positions[vertex], vertex).first->second;
  std::size_t parts = places.size();
  for (const Triangle& face : surface.triangles) {
    for (const std::uint32_t vertex : face) {
      const std::uint32_t from = leaders[vertex];
      const std::uint32_t to = leaders[face[0]];
      if (from == to) continue;
      std::ranges::replace(leaders, from, to);
      --parts;
    }
  }
  return parts;
}

// Each eye shares a vertex with the head, so the welded mesh has one part. Its curves keep it from lying
// flat.
void UsersMesh::expect_mask_to_stay_whole(double tilt, double speed, double seconds) {
  constexpr double longest_interval = 0.004;  // s
  Scene scene = room();
  scene.cloths = {{.name = "mask",
                   .shape = fitted(load("suzanne.ply", {90 + tilt, 0, 0}), 0.6),
                   .stretch_stiffness = 30,
                   .velocity = {0, 0, -speed}}};
  World world(shared_device(), scene);
  const SurfaceState before = world.read_surfaces()[0];
  SurfaceState after;
  for (int look = 1; world.time() < seconds; ++look) {
    world.advance_to(look * longest_interval);
    after = world.read_surfaces()[0];
    EXPECT_LT(greatest_stretch(before, after), 1.5) << tilt << " degrees, " << world.time() << " s";
  }
  EXPECT_EQ(count_parts(after), 1);
  EXPECT_LT(bounds_of(after).max[2], 0.75 * bounds_of(before).max[2]);
}

TEST_F(UsersMesh, WithSplitVerticesStaysWholeAsCloth) {
  expect_mask_to_stay_whole(0, 0, 0.35);
}

// Its ears' layers then slide on each other by the length of their shortest edges in an interval.
TEST_F(LongUsersMesh, ThatIsThrownDownAsClothIsNotShownDrawnOut) {
  for (const double tilt : {-1.0, 20.0}) expect_mask_to_stay_whole(tilt, 3, 0.2);
}

TEST(LongCharacter, WearsASkirt) {
  World world(shared_device(), load_scene(scene_path("skirt.toml")).scene);
  const SurfaceState start = world.read_surfaces()[0];
  for (int frame = 1; frame <= 16; ++frame) {
    world.advance_to(0.1 * frame);
    const SurfaceState skirt = world.read_surfaces()[0];
    ASSERT_EQ(count_crossings(skirt, world.read_rigid_surfaces()[0]), 0) << frame;
    ASSERT_LT(greatest_stretch(start, skirt), 1.3) << frame;
  }
  EXPECT_NEAR(mean_position(world.read_surfaces()[0]).x, 0.32, 0.15);
}

// The solid angles of Van Oosterom and Strackee (1983), in whole spheres.
double winding_number(const SurfaceState& surface, const glm::dvec3& point) {
  double angle = 0;
  for (const Triangle& face : surface.triangles) {
    const auto towards = [&](int corner) {
      return glm::normalize(to_vector(surface.positions[face.at(corner)]) - point);
    };
    const glm::dvec3 a = towards(0);
    const glm::dvec3 b = towards(1);
    const glm::dvec3 c = towards(2);
    angle += 2 * std::atan2(glm::dot(a, glm::cross(b, c)), 1 + glm::dot(a, b + c) + glm::dot(b, c));
  }
  return angle / (4 * std::numbers::pi);
}

TEST(LongCharacter, StirsWaterAndLetsNoneIn) {
  Scene scene = tank({1.2, 1.2, 1.8}, {1.2, 1.2, 0.45}, 0.03);
  const auto dancer = load_mesh(scene_path("models/dancer.gltf")).data;
  scene.colliders = {{Mesh{.data = dancer, .rotate = {90, 0, 0}, .translate = {0.6, 0.6, 0}}}};
  World world(shared_device(), scene);
  world.advance_to(0.8);
  EXPECT_GT(highest_speed(world), 0.5);
  const SurfaceState skin = world.read_rigid_surfaces()[0];
  for (const FluidParticle& particle : particles_of(world))
    ASSERT_LT(std::abs(winding_number(skin, to_vector(particle.position))), 0.5) << particle.id;
}

}  // namespace
}  // namespace myriad::test
