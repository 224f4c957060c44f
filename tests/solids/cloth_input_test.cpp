#include "deformable/solver/model.hpp"
#include "myriad/error.hpp"
#include "solids/cloth_support.hpp"
#include "support/throws.hpp"

namespace myriad::test {
namespace {

Scene with(const Cloth& cloth) {
  Scene scene = room();
  scene.cloths = {cloth};
  return scene;
}

TEST(ClothInput, NamesAPinThatHoldsNothing) {
  Cloth cloth = napkin(0.2, 0.5, 0.05);
  cloth.pin = {{{0, 0, 0}, {1, 1, 1}}, {{0, 0, 0.6}, {1, 1, 0.7}}};
  EXPECT_THAT(building(with(cloth)), throws<SceneError>("cloths[0].pin[1]", "holds no vertex"));
}

TEST(ClothInput, RefusesTooManyVerticesOrCells) {
  EXPECT_THAT(building(with(napkin(0.9, 0.5, 1e-5))), throws<SceneError>("cloths[0].sheet.spacing", "limit"));
  Scene scene = room();
  scene.soft_bodies = {{"jelly", Sphere{{0.5, 0.5, 0.5}, 0.4}, 1e-4}};
  EXPECT_THAT(building(scene), throws<SceneError>("soft_bodies[0].spacing", "limit"));
}

TEST(ClothInput, NamesWhatBlewUp) {
  Cloth cloth = napkin(0.2, 0.5, 0.05);
  cloth.air_density = 0;
  Scene scene = with(cloth);
  scene.domain.boundary = Boundary::open;
  scene.simulation.gravity = {0, 0, -1e8};
  EXPECT_THAT([&] { surface_at(scene, 0.01); }, throws<SimulationError>("napkin", "blew up", "likely cause"));
}

TEST(ClothInput, TakesNoMoreMemoryThanItsEstimate) {
  Scene scene = with(napkin(0.8, 0.5, 0.004));
  scene.soft_bodies = {{"jelly", Sphere{{0.5, 0.5, 0.2}, 0.1}, 0.01}};
  const Device device;
  const auto estimated = static_cast<double>(estimate(device, scene).gpu_bytes);
  const World world(device, scene);
  EXPECT_LE(device.memory().peak_bytes, estimated);
  EXPECT_GE(device.memory().peak_bytes, estimated / 2);
}

geometry::Triangles patch() {
  return geometry::subdivided(geometry::triangles_of(Box{{0.4, 0.4, 0.5}, {0.6, 0.6, 0.5}}), 0.03);
}

Cloth hung_by_an_edge(const geometry::Triangles& mesh) {
  return {
      .name = "patch", .shape = to_mesh(mesh), .stretch_stiffness = 100, .pin = {{{0, 0, 0}, {0.4, 1, 1}}}};
}

void expect_to_hang_whole(const Scene& scene, double stretch) {
  const SurfaceState before = surface_at(scene, 0);
  const SurfaceState after = surface_at(scene, 0.3);
  EXPECT_LT(bounds_of(after).min[2], 0.4);
  EXPECT_GT(bounds_of(after).min[2], 0.5 - 0.25 * stretch);
  EXPECT_LT(highest_speed(after), 5);
  EXPECT_EQ(after.triangles, before.triangles);
}

TEST(ClothInput, ASliverDoesNotSetTheStep) {
  geometry::Triangles mesh = patch();
  const double clean_step = deformable::Model(with(hung_by_an_edge(mesh))).longest_substep;
  const auto [a, b, c] = mesh.faces[mesh.faces.size() / 3];
  const auto split = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.push_back(0.4995 * (mesh.vertices[a] + mesh.vertices[b]) + 0.001 * mesh.vertices[c]);
  mesh.faces[mesh.faces.size() / 3] = {a, b, split};
  mesh.faces.insert(mesh.faces.end(), {{b, c, split}, {c, a, split}});
  const Scene scene = with(hung_by_an_edge(mesh));
  EXPECT_GT(deformable::Model(scene).longest_substep, 0.9 * clean_step);
  expect_to_hang_whole(scene, 1);
}

// As a bevel leaves them.
TEST(ClothInput, NarrowFacesOfAFlatMeshAreNoTangle) {
  geometry::Triangles mesh;
  for (const double y : {0.4, 0.43, 0.4306, 0.4312, 0.46}) {
    for (const double x : {0.4, 0.43, 0.4303, 0.4306, 0.4309, 0.46}) {
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      mesh.vertices.emplace_back(x, y, 0.5);
      if (x > 0.4 && y > 0.4)
        mesh.faces.insert(mesh.faces.end(), {{here, here - 1, here - 6}, {here - 6, here - 1, here - 7}});
    }
  }
  Scene scene = with({.name = "bevel", .shape = to_mesh(mesh)});
  scene.domain.max = {5, 5, 5};
  EXPECT_THAT(estimate(shared_device(), scene).tangles, testing::IsEmpty());
}

TEST(ClothInput, ThreeFacesMayShareAnEdge) {
  geometry::Triangles mesh = patch();
  const Triangle base = mesh.faces[mesh.faces.size() / 3];
  mesh.faces.push_back({base[0], base[1], static_cast<std::uint32_t>(mesh.vertices.size())});
  mesh.vertices.push_back(mesh.vertices[base[0]] + glm::dvec3(0, 0, 0.02));
  expect_to_hang_whole(with(hung_by_an_edge(mesh)), 1);
}

TEST(ClothInput, ALongStepSoftensAndStaysStable) {
  Scene scene = with(hung_by_an_edge(patch()));
  scene.cloths[0].stretch_stiffness = 1e6;
  scene.cloths[0].bend_stiffness = 1;
  scene.simulation.solid_step = 1e-3;
  EXPECT_NEAR(deformable::Model(scene).longest_substep, 1e-3, 1e-6);
  expect_to_hang_whole(scene, 1.2);
}

}  // namespace
}  // namespace myriad::test
