#include "geometry/triangles.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/geometric.hpp>
#include <numbers>

#include "myriad/error.hpp"

namespace myriad::geometry {
namespace {

Box cube(double low, double high) {
  return {{low, low, low}, {high, high, high}};
}

/// With every third face wound the other way.
Mesh mesh_of(const std::vector<Triangles>& parts) {
  MeshData data;
  for (const Triangles& part : parts) {
    const auto first = static_cast<std::uint32_t>(data.vertices.size());
    for (const glm::dvec3& vertex : part.vertices) data.vertices.push_back(to_vec3(vertex));
    for (const auto& [a, b, c] : part.faces) data.triangles.push_back({first + a, first + b, first + c});
  }
  for (std::size_t face = 0; face < data.triangles.size(); face += 3)
    std::swap(data.triangles[face][0], data.triangles[face][1]);
  return {.data = std::make_shared<MeshData>(std::move(data))};
}

std::ptrdiff_t count_inside(const Triangles& surface, double first, double step, int count) {
  const std::vector<bool> inside =
      inside_on_lattice(surface, glm::dvec3(first), glm::dvec3(step), glm::ivec3(count));
  return std::count(inside.begin(), inside.end(), true);
}

TEST(Triangles, ABoxHasItsVolumeCentreAndInertia) {
  const Triangles box = triangles_of(Box{{1, 1, 1}, {2, 3, 4}});
  const MassProperties bulk = mass_properties_of(box);
  EXPECT_EQ(count_open_edges(box), 0);
  EXPECT_NEAR(bulk.volume, 6, 1e-12);
  EXPECT_LT(glm::distance(bulk.centre, {1.5, 2, 2.5}), 1e-12);
  EXPECT_NEAR(bulk.inertia[0][0], 6.0 * (4 + 9) / 12, 1e-12);
  EXPECT_NEAR(bulk.inertia[0][1], 0, 1e-12);
}

TEST(Triangles, AFlatBoxIsOpenAndHoldsNothing) {
  const Triangles flat = triangles_of(Box{{0, 0, 1}, {1, 1, 1}});
  EXPECT_EQ(flat.faces.size(), 2);
  EXPECT_EQ(count_open_edges(flat), 4);
  EXPECT_EQ(mass_properties_of(flat).volume, 0);
  EXPECT_EQ(count_inside(flat, 0.1, 0.2, 10), 0);
}

TEST(Triangles, ASphereIsClosedAndRound) {
  const Triangles ball = triangles_of(Sphere{{5, 0, 0}, 1});
  EXPECT_EQ(count_open_edges(ball), 0);
  EXPECT_NEAR(mass_properties_of(ball).volume, 4 * std::numbers::pi / 3, 0.01);
}

TEST(Triangles, BadWindingAndMirrorsAreMended) {
  Mesh mesh = mesh_of({triangles_of(cube(0, 1))});
  mesh.scale = {-2, 1, 1};
  mesh.rotate = {10, 20, 30};
  EXPECT_NEAR(mass_properties_of(triangles_of(mesh)).volume, 2, 1e-12);
}

TEST(Triangles, NestedPartsAreCavitiesAndIslandsInTurn) {
  const Triangles nested =
      triangles_of(mesh_of({triangles_of(cube(1, 5)), triangles_of(cube(0, 6)), triangles_of(cube(2, 4))}));
  EXPECT_NEAR(mass_properties_of(nested).volume, 216 - 64 + 8, 1e-9);
  EXPECT_EQ(count_inside(nested, 0.5, 1, 6), 216 - 64 + 8);
}

TEST(Triangles, OverlappingPartsAreBothSolid) {
  const Triangles both = triangles_of(mesh_of({triangles_of(cube(0, 4)), triangles_of(cube(3, 5))}));
  EXPECT_EQ(count_inside(both, 0.5, 1, 6), 64 + 8 - 1);
}

TEST(Triangles, RaysThroughEdgesAndCornersCountOnce) {
  EXPECT_EQ(count_inside(triangles_of(cube(0, 4)), -2, 1, 9), 64);
  EXPECT_EQ(count_inside(subdivided(triangles_of(cube(0, 4)), 1), -2, 1, 9), 64);
}

TEST(Triangles, AHoleChangesNeitherVolumeNorInside) {
  Triangles box = subdivided(triangles_of(cube(0, 4)), 2);
  box.faces.erase(box.faces.begin(), box.faces.begin() + 3);
  const Triangles holed = triangles_of(mesh_of({box}));
  EXPECT_GT(count_open_edges(holed), 0);
  EXPECT_NEAR(mass_properties_of(holed).volume, 64, 1e-9);
  EXPECT_EQ(count_inside(holed, -0.75, 0.5, 12), 512);
}

TEST(Triangles, FacesThatShareNoVertexStillEncloseAVolume) {
  const Triangles box = triangles_of(cube(0, 2));
  MeshData soup;
  for (const Triangle& face : box.faces) {
    const auto first = static_cast<std::uint32_t>(soup.vertices.size());
    for (const std::uint32_t vertex : face) soup.vertices.push_back(to_vec3(box.vertices[vertex]));
    soup.triangles.push_back({first, first + 1, first + 2});
  }
  EXPECT_NEAR(mass_properties_of(triangles_of(Mesh{.data = std::make_shared<MeshData>(soup)})).volume, 8,
              1e-12);
}

TEST(Triangles, SubdivisionLeavesNoLongEdgeAndNoCrack) {
  const Triangles coarse = triangles_of(Box{{0, 0, 0}, {3, 1, 0.1}});
  const Triangles fine = subdivided(coarse, 0.2);
  double longest = 0;
  for (const Triangle& face : fine.faces)
    for (int side = 0; side < 3; ++side)
      longest =
          std::max(longest, glm::distance(fine.vertices[face[side]], fine.vertices[face[(side + 1) % 3]]));
  EXPECT_LE(longest, 0.2);
  EXPECT_EQ(count_open_edges(fine), 0);
  EXPECT_NEAR(mass_properties_of(fine).volume, 0.3, 1e-12);
  EXPECT_TRUE(std::equal(coarse.vertices.begin(), coarse.vertices.end(), fine.vertices.begin()));
  EXPECT_THROW(subdivided(coarse, 1e-6), InputError);
}

TEST(Triangles, ASectionHasTheAreaOfTheCut) {
  const Triangles hollow = triangles_of(mesh_of({triangles_of(cube(1, 5)), triangles_of(cube(2, 4))}));
  const Triangles ribbon = section_of(hollow, 0.5);
  const MassProperties bulk = mass_properties_of(ribbon);
  EXPECT_NEAR(bulk.volume, 0.5 * (16 - 4), 1e-12);
  EXPECT_LT(glm::distance(bulk.centre, {3, 0, 3}), 1e-12);
  EXPECT_NEAR(bulk.inertia[1][1], 0.5 * (256 - 16) / 6, 1e-9);
  const std::vector<bool> inside = inside_on_lattice(ribbon, {0.5, 0, 0.5}, {1, 0, 1}, {6, 1, 6});
  EXPECT_EQ(std::count(inside.begin(), inside.end(), true), 12);
  EXPECT_NEAR(mass_properties_of(section_of(triangles_of(Sphere{{0, 0, 0}, 1}), 1)).volume, std::numbers::pi,
              0.01);
}

TEST(Triangles, AnAnimatedMeshIsInItsFirstPose) {
  MeshData data = *mesh_of({triangles_of(cube(0, 1))}).data;
  const JointMatrix still{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
  const JointMatrix raised{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 4}}};
  data.animation = {std::vector(8, SkinWeights{{0, 1}, {0.5, 0.5}}), 2, 60, {still, raised, still, still}};
  const Mesh mesh{.data = std::make_shared<MeshData>(data), .scale = {2, 2, 2}};
  EXPECT_EQ(box_around(mesh).min, (Vec3{0, 0, 4}));
  EXPECT_NEAR(mass_properties_of(triangles_of(mesh)).centre.z, 5, 1e-12);
}

}  // namespace
}  // namespace myriad::geometry
