// What a user's mesh brings to a cloth: its numbering, its UVs and its paint, and what is sewn, blown up or
// torn.

#include <numbers>

#include "myriad/error.hpp"
#include "myriad/mesh_file.hpp"
#include "solids/cloth_support.hpp"
#include "support/evidence.hpp"
#include "support/throws.hpp"

namespace myriad::test {
namespace {

constexpr std::uint32_t panel_side = 5;  // Vertices
constexpr double panel_edge = 0.05;      // m

/// Squares that hang from z = 0.8, the first from x = 0.3, row by row from the top. The first vertex is there
/// twice, as on a seam of the UVs, so that welding changes the numbers.
struct Panels {
  explicit Panels(int count = 1, double weave = 0) {
    add({0.3, 0.5, 0.8}, weave);
    for (int panel = 0; panel < count; ++panel) {
      for (std::uint32_t place = 0; place < panel_side * panel_side; ++place) {
        const std::uint32_t row = place / panel_side;
        const std::uint32_t column = place % panel_side;
        const auto here = static_cast<std::uint32_t>(vertices.size());
        add({0.3 + 0.3 * panel + panel_edge * column, 0.5, 0.8 - panel_edge * row}, weave);
        if (row == 0 || column == 0) continue;
        triangles.insert(triangles.end(), {{here, here - 1, here - panel_side},
                                           {here - panel_side, here - 1, here - panel_side - 1}});
      }
    }
    triangles[1][2] = 0;
  }

  void add(const Vec3& point, double weave) {
    vertices.push_back(point);
    uvs.push_back({static_cast<float>(point[0] * std::cos(weave) + point[2] * std::sin(weave)),
                   static_cast<float>(point[2] * std::cos(weave) - point[0] * std::sin(weave))});
  }

  static std::uint32_t at(std::uint32_t row, std::uint32_t column, std::uint32_t panel = 0) {
    return 1 + (panel * panel_side + row) * panel_side + column;
  }
  Mesh mesh() const { return {make_mesh(vertices, triangles, uvs).data}; }

  std::vector<Vec3> vertices;
  std::vector<Triangle> triangles;
  std::vector<Uv> uvs;
};

Scene hung(const Mesh& mesh) {
  Scene scene = room();
  scene.cloths = {{.name = "panel",
                   .shape = mesh,
                   .stretch_stiffness = 100,
                   .pin = {{{0, 0, 0.799}, {0.55, 1, 1}}},
                   .damping = 30}};
  return scene;
}

// Along the threads a panel hangs by its stretch stiffness. On the bias it gives by shear.
TEST(Garment, HasItsWarpAlongItsUvs) {
  const auto stretch_at = [](double weave) {
    Scene scene = hung(Panels(1, weave).mesh());
    scene.cloths[0].shear_stiffness = 2;
    return 0.6 - bounds_of(surface_at(scene, 0.4)).min[2];
  };
  const double along = 0.15 * gravity * 0.2 * 0.2 / (2 * 100);
  EXPECT_NEAR(stretch_at(0), along, 0.2 * along);
  EXPECT_GT(stretch_at(std::numbers::pi / 4), 4 * along);
}

TEST(Garment, ThatIsSubdividedKeepsItsFilesVerticesFirstAndItsUvs) {
  const Panels panel(1, 0.3);
  Scene scene = hung(panel.mesh());
  scene.cloths[0].spacing = 0.03;
  const SurfaceState cloth = surface_at(scene, 0);
  ASSERT_GT(cloth.positions.size(), 4 * panel.vertices.size());
  for (std::size_t vertex = 0; vertex < panel.vertices.size(); ++vertex)
    EXPECT_LT(glm::distance(to_vector(cloth.positions[vertex]), to_vector(panel.vertices[vertex])), 1e-6);
  ASSERT_EQ(cloth.uvs.size(), cloth.triangles.size());
  for (std::size_t face = 0; face < cloth.triangles.size(); ++face) {
    const auto corner = [&](std::size_t place) {
      return to_vector(cloth.positions.at(cloth.triangles[face].at(place)));
    };
    EXPECT_GT(glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y, 0)
        << "it is not wound as its file is";
    EXPECT_NEAR(cloth.uvs[face][1][0], corner(1).x * std::cos(0.3) + corner(1).z * std::sin(0.3), 1e-5);
  }
}

TEST(Garment, IsPinnedByTheNumbersOfItsFile) {
  Scene scene = hung(Panels().mesh());
  scene.simulation.gravity = {0, 5, -5};
  scene.cloths[0].pin = {{.vertices = {0, Panels::at(0, 4)}}};
  const SurfaceState start = surface_at(scene, 0);
  const SurfaceState later = surface_at(scene, 0.2);
  for (std::uint32_t vertex = 0; vertex < start.positions.size(); ++vertex)
    EXPECT_EQ(later.positions[vertex] == start.positions[vertex], vertex <= 1 || vertex == Panels::at(0, 4))
        << vertex;
  scene.cloths[0].pin[0].vertices.push_back(26);
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].vertices", "26", "from 0 to 25"));
  scene.cloths[0].pin = {{.paint = Channel::red}};
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].paint", "vertex colours"));
}

TEST(Garment, IsPinnedByTheVerticesThatSubdividingAdds) {
  Scene scene = hung(Panels().mesh());
  scene.cloths[0].spacing = 0.06;
  const SurfaceState start = surface_at(scene, 0);
  const auto last = static_cast<std::uint32_t>(start.positions.size() - 1);
  scene.cloths[0].pin = {{.vertices = {last}}};
  const SurfaceState later = surface_at(scene, 0.02);
  for (std::uint32_t vertex = 0; vertex <= last; ++vertex)
    EXPECT_EQ(later.positions[vertex] == start.positions[vertex], vertex == last) << vertex;
  scene.cloths[0].pin = {{.vertices = {last + 1}}};
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].vertices", "from 0 to 41"));
}

Mesh painted(const Panels& panels, const std::vector<VertexColour>& colours) {
  MeshData data = *panels.mesh().data;
  if (data.layout) data.layout->colours = colours;
  return {std::make_shared<const MeshData>(data)};
}

TEST(Garment, IsNotPinnedByPaintThatItsFacesLack) {
  Panels panel;
  panel.add({0.4, 0.4, 0.4}, 0);
  std::vector<VertexColour> colours(panel.vertices.size(), {0, 0, 0, 1});
  colours.back() = {1, 1, 1, 1};
  Scene scene = hung(painted(panel, colours));
  scene.cloths[0].pin = {{.paint = Channel::red}};
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].paint", "holds no vertex"));
  scene.cloths[0].pin = {{.vertices = {26}}};
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].vertices", "26", "in no face"));
  scene.cloths[0].pin = {{.paint = Channel::alpha}};
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pin[0].paint", "has no alpha"));
  colours.pop_back();
  EXPECT_THAT(building(hung(painted(panel, colours))), throws<SceneError>("cloths[0].mesh", "does not fit"));
}

// A weight w holds a vertex by a spring whose frequency is 20 sqrt(w / (1 - w)) rad/s.
TEST(Garment, IsHeldLooselyByPaintAndFollowsItsCarrier) {
  for (const float weight : {0.5F, 1.0F}) {
    const Panels panel;
    Scene scene = hung(painted(panel, std::vector(panel.vertices.size(), VertexColour{0, weight, 0, 1})));
    scene.colliders = {{Sphere{{0.4, 0.2, 0.7}, 0.02}, "hanger", Motion{.velocity = {0.2, 0, 0}}}};
    scene.cloths[0].pin = {{.to = "hanger", .paint = Channel::green}};
    const glm::dvec3 middle = mean_position(surface_at(scene, 0.6)) - mean_position(surface_at(scene, 0));
    EXPECT_NEAR(middle.x, 0.12, 0.002);
    EXPECT_NEAR(middle.z, -gravity / 400 * (1 - weight) / weight, 0.001);
  }
}

TEST(Garment, IsSewnTogetherAndHangsByItsSeam) {
  Scene scene = hung(Panels(2).mesh());
  Seam seam;
  for (std::uint32_t row = 0; row < panel_side; ++row) {
    seam.from.push_back(Panels::at(row, panel_side - 1));
    seam.to.push_back(Panels::at(row, 0, 1));
  }
  scene.cloths[0].seams = {seam};
  const SurfaceState sewn = surface_at(scene, 1.2);
  for (std::uint32_t row = 0; row < panel_side; ++row)
    EXPECT_LT(
        glm::distance(to_vector(sewn.positions[seam.from[row]]), to_vector(sewn.positions[seam.to[row]])),
        0.002);
  EXPECT_GT(bounds_of(sewn).min[2], 0.45);
  scene.cloths[0].seams[0].to.pop_back();
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].seams[0]", "5 vertices to 4"));
}

// Laplace: p r (1 + strain)^2 = 2 k strain, with the radius at rest.
TEST(Garment, SwellsByItsInnerPressure) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.cloths = {{.name = "balloon",
                   .shape = Sphere{{0.5, 0.5, 0.5}, 0.2},
                   .stretch_stiffness = 100,
                   .damping = 50,
                   .spacing = 0.1,
                   .pressure = 50}};
  const auto radius_at = [&](double time) {
    const SurfaceState balloon = surface_at(scene, time);
    double sum = 0;
    for (const Vec3& point : balloon.positions) sum += glm::distance(to_vector(point), glm::dvec3(0.5));
    return sum / static_cast<double>(balloon.positions.size());
  };
  expect_error("The strain of a balloon, against Laplace's law",
               (radius_at(0.35) / radius_at(0) - 1) / 0.0557 - 1, 0.05);
  scene.cloths[0].pressure = 1000;
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pressure", "burst"));
  scene.cloths[0].shape = Panels().mesh();
  EXPECT_THAT(building(scene), throws<SceneError>("cloths[0].pressure", "closed"));
}

Scene inflated(const Shape& shape) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.domain.boundary = Boundary::open;
  scene.cloths = {{.name = "cushion",
                   .shape = shape,
                   .stretch_stiffness = 100,
                   .damping = 50,
                   .spacing = 0.1,
                   .pressure = 50}};
  return scene;
}

constexpr Box cushion{{0.4, 0.4, 0.4}, {0.6, 0.6, 0.6}};

// A pressure that stayed would drive it away from its hole for ever.
TEST(Garment, LosesItsPressureWhenItTears) {
  Scene scene = inflated(cushion);
  scene.cloths[0].tear_strain = 0.04;
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces()[0];
  world.advance_to(0.25);
  world.add({});
  world.advance_to(0.35);
  const SurfaceState burst = world.read_surfaces()[0];
  EXPECT_LT(burst.triangles.size(), start.triangles.size());
  EXPECT_LT(greatest_stretch(start, burst), 1.005);
  EXPECT_LT(glm::length(to_vector(burst.momentum)), 1e-3);
}

// As games have them: each face is there twice, once for each side.
TEST(Garment, ThatIsDoubleSidedSwellsAsOneSideDoes) {
  geometry::Triangles both = geometry::triangles_of(cushion);
  for (std::size_t face = 0, faces = both.faces.size(); face < faces; ++face) {
    const auto [a, b, c] = both.faces[face];
    both.faces.push_back({a, c, b});
    if (face % 3 != 0) std::swap(both.faces[face], both.faces.back());
  }
  const Box single = bounds_of(surface_at(inflated(cushion), 0.2));
  const Box doubled = bounds_of(surface_at(inflated(to_mesh(both)), 0.2));
  EXPECT_GT(single.max[2], 0.61);
  EXPECT_LT(glm::distance(to_vector(doubled.min), to_vector(single.min)), 1e-3);
  EXPECT_LT(glm::distance(to_vector(doubled.max), to_vector(single.max)), 1e-3);
}

TEST(Garment, WithAWallInsideIsNotBlownUp) {
  geometry::Triangles walled = geometry::triangles_of(cushion);
  walled.faces.insert(walled.faces.end(), {{0, 3, 7}, {0, 7, 4}});
  EXPECT_THAT(building(inflated(to_mesh(walled))), throws<SceneError>("cloths[0].pressure", "walls inside"));
}

TEST(Garment, TearsAtItsStrainAndNotBefore) {
  const Panels panel;
  Scene scene = hung(panel.mesh());
  scene.simulation.gravity = {};
  scene.colliders = {{Sphere{{0.4, 0.2, 0.5}, 0.02}, "hook", Motion{.velocity = {0, 0, -0.1}}}};
  scene.cloths[0].pin.push_back({{0, 0, 0}, {1, 1, 0.601}, "hook"});
  scene.cloths[0].tear_strain = 0.1;
  World world(shared_device(), scene);
  world.advance_to(0.18);
  EXPECT_EQ(world.read_surfaces()[0].triangles, panel.triangles);
  world.advance_to(0.5);
  const SurfaceState torn = world.read_surfaces()[0];
  EXPECT_LE(torn.triangles.size(), panel.triangles.size() - 2 * std::size_t{panel_side - 1});
  EXPECT_EQ(torn.uvs.size(), torn.triangles.size());
  EXPECT_EQ(torn.positions.size(), panel.vertices.size());
  EXPECT_LT(greatest_stretch(surface_at(scene, 0), torn), 1.1);
}

MYRIAD_TEST_EACH_SOLVER(LongGarment, ThatTearsLetsWaterThrough) {
  const auto share_below = [](std::optional<double> tear_strain) {
    Scene scene = tank({0.2, 0.2, 0.4}, {0.2, 0.2, 0.3}, 0.02);
    std::get<Box>(scene.fluid.volumes[0].shape).min[2] = 0.22;
    scene.cloths = {{.name = "floor",
                     .shape = Sheet{{-0.02, -0.02, 0.2}, {0.24, 0, 0}, {0, 0.24, 0}, 0.03},
                     .stretch_stiffness = 2000,
                     .pin = {{{-1, -1, 0}, {0.011, 1, 1}},
                             {{0.189, -1, 0}, {1, 1, 1}},
                             {{-1, -1, 0}, {1, 0.011, 1}},
                             {{-1, 0.189, 0}, {1, 1, 1}}},
                     .tear_strain = tear_strain}};
    World world(shared_device(), scene);
    world.advance_to(0.5);
    const std::vector<FluidParticle> water = particles_of(world);
    return static_cast<double>(
               std::ranges::count_if(water, [](const FluidParticle& one) { return one.position[2] < 0.1; })) /
           static_cast<double>(water.size());
  };
  EXPECT_EQ(share_below({}), 0);
  EXPECT_GT(share_below(0.01), 0.5);
}

TEST(Garment, ThatStartsTangledOrHasAFaceTwiceIsReportedAndStaysCalm) {
  Panels panels(2);
  for (std::size_t vertex = Panels::at(0, 0, 1); vertex < panels.vertices.size(); ++vertex)
    panels.vertices[vertex] = {0.41, panels.vertices[vertex][0] - 0.21, panels.vertices[vertex][2] - 0.01};
  panels.triangles.push_back({panels.triangles[9][1], panels.triangles[9][0], panels.triangles[9][2]});
  const Scene scene = hung(panels.mesh());
  const auto tangles = estimate(shared_device(), scene).tangles;
  ASSERT_EQ(tangles.size(), 1);
  EXPECT_EQ(tangles[0], std::pair(std::string("panel"), std::uint64_t{16}));
  const SurfaceState later = surface_at(scene, 0.3);
  EXPECT_LT(highest_speed(later), 3);
  EXPECT_LT(greatest_stretch(surface_at(scene, 0), later), 1.1);
  EXPECT_TRUE(estimate(shared_device(), hung(Panels(2).mesh())).tangles.empty());
}

}  // namespace
}  // namespace myriad::test
