#include <fmt/format.h>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <random>

#include "myriad/mesh_file.hpp"
#include "myriad/scene_file.hpp"
#include "solids/cloth_support.hpp"
#include "support/evidence.hpp"
#include "support/homes.hpp"

namespace myriad::test {
namespace {

/// In each frame from the first on, at 60 a second.
void expect_no_crossing(World& world, int first_frame, int last_frame) {
  for (int frame = first_frame; frame <= last_frame; ++frame) {
    world.advance_to(frame / 60.0);
    const std::vector<SurfaceState> cloths = world.read_surfaces();
    ASSERT_EQ(count_crossings(cloths), 0) << "frame " << frame;
    for (const SurfaceState& solid : world.read_rigid_surfaces())
      for (const SurfaceState& cloth : cloths)
        ASSERT_EQ(count_crossings(cloth, solid), 0) << "frame " << frame;
  }
}

/// Squares of the default fabric, each turned and shifted at random.
std::vector<Cloth> pile_of(int count, double lowest, double spacing) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
  std::vector<Cloth> cloths;
  for (int index = 0; index < count; ++index) {
    const double angle = 2 * std::numbers::pi * share();
    const glm::dvec3 u(0.2 * std::cos(angle), 0.2 * std::sin(angle), 0);
    const glm::dvec3 v(-u.y, u.x, 0);
    const glm::dvec3 middle{0.48 + 0.04 * share(), 0.48 + 0.04 * share(), lowest + 0.012 * index};
    cloths.push_back({.name = fmt::format("sheet{}", index),
                      .shape = Sheet{geometry::to_vec3(middle - (u + v) / 2.0), geometry::to_vec3(u),
                                     geometry::to_vec3(v), spacing}});
  }
  return cloths;
}

TEST(ClothLayers, LieTheirThicknessApartAndDoNotCreep) {
  constexpr double thickness = 0.002;
  Scene scene = room();
  scene.simulation.gravity = {2, 0, -9.6};
  scene.cloths = pile_of(3, 0.005, 0.04);
  for (Cloth& cloth : scene.cloths) {
    cloth.thickness = thickness;
    cloth.stretch_stiffness = 100;
    cloth.bend_stiffness = 1e-3;
  }
  World world(shared_device(), scene);
  expect_no_crossing(world, 1, 24);
  world.advance_to(0.8);
  const std::vector<SurfaceState> settled = world.read_surfaces();
  world.advance_to(1.2);
  for (std::size_t layer = 0; layer < settled.size(); ++layer) {
    const std::size_t middle = 2 * 6 + 2;
    expect_error("Layers of cloth: the height of each, in thicknesses",
                 settled[layer].positions[middle][2] / thickness - static_cast<double>(layer + 1), 0.15,
                 "thicknesses");
    EXPECT_LT(glm::distance(mean_position(world.read_surfaces()[layer]), mean_position(settled[layer])),
              5e-5);
  }
}

TEST(LongClothLayers, FiftyDroppedOnEachOtherNeverCross) {
  Scene scene = room();
  scene.colliders = {{Sphere{{0.5, 0.5, 0.04}, 0.06}}};
  scene.cloths = pile_of(50, 0.15, 0.025);
  World world(shared_device(), scene);
  expect_no_crossing(world, 1, 45);
  EXPECT_LT(bounds_of(world.read_surfaces().back()).min[2], 0.45);
}

/// The upper one lies `thickness` above the lower, which lies so far above the floor.
void expect_two_layers(const World& world, double thickness) {
  const std::vector<SurfaceState> cloths = world.read_surfaces();
  EXPECT_EQ(count_crossings(cloths[0], cloths[1]), 0);
  EXPECT_NEAR(bounds_of(cloths[0]).min[2], thickness, 0.2 * thickness);
  EXPECT_NEAR(bounds_of(cloths[1]).min[2], 2 * thickness, 0.2 * thickness);
}

Cloth coaster(const std::string& name, double z) {
  Cloth cloth = napkin(0.1, z, 0.05);
  cloth.name = name;
  cloth.thickness = 0.004;
  return cloth;
}

TEST(ClothLayers, ThatAreAddedInOnePlaceLieOnEachOther) {
  Scene scene = room();
  scene.cloths = {coaster("first", 0.02)};
  World world(shared_device(), scene);
  world.advance_to(0.08);
  world.add({.cloths = {coaster("second", 0.02)}});
  World resumed = reloaded(world, shared_device());
  for (World* each : {&world, &resumed}) each->advance_to(0.2);
  expect_two_layers(world, 0.004);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
}

TEST(ClothLayers, ThatAreAddedThroughEachOtherComeFree) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.cloths = {coaster("riser", 0.4)};
  scene.cloths[0].velocity = {0, 0, 1};
  World world(shared_device(), scene);
  world.advance_to(0.1);
  Cloth upright = coaster("upright", 0);
  upright.shape = Sheet{{0.512, 0.47, 0.47}, {0, 0.06, 0}, {0, 0, 0.06}, 0.06};
  world.add({.cloths = {upright}});
  ASSERT_GT(count_crossings(world.read_surfaces()), 0);
  world.add({.cloths = {coaster("bystander", 0.1)}});
  World resumed = reloaded(world, shared_device());
  for (World* each : {&world, &resumed}) each->advance_to(0.16);
  EXPECT_EQ(count_crossings(world.read_surfaces()), 0);
  EXPECT_LT(highest_speed(world.read_surfaces()[1]), 1e-3);
  EXPECT_EQ(resumed.state_hash(), world.state_hash());
}

TEST(ClothLayers, ThatStartTooCloseArePartedGentlyWheneverTheyAreAdded) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.cloths = {coaster("elder", 0.1)};
  scene.cloths[0].stretch_stiffness = 1000;  // An interval then has many substeps.
  World world(shared_device(), scene);
  world.advance_to(0.25);
  world.add({.cloths = {coaster("lower", 0.5), coaster("upper", 0.501)}});
  world.advance_to(0.3);
  // The gap grows by the thickness in 0.25 s, and each may bounce off that.
  EXPECT_LT(highest_speed(world.read_surfaces()[2]), 0.004 / 0.25);
  EXPECT_GT(bounds_of(world.read_surfaces()[2]).min[2], 0.5012);
}

TEST(ClothLayers, MeetEachOthersSeams) {
  Scene scene = room();
  scene.cloths = {coaster("shirt", 0.004), coaster("coat", 0.02)};
  for (Cloth& cloth : scene.cloths) cloth.seams = {{{1, 4, 7}, {2, 5, 8}}};
  World world(shared_device(), scene);
  world.advance_to(0.12);
  expect_two_layers(world, 0.004);
}

// The contacts are not made for a speed that the scene does not suggest, so only the continuous test holds
// these apart.
TEST(ClothLayers, DoNotCrossWhenTheStepIsFarTooLong) {
  Scene scene = room();
  scene.simulation.gravity = {};
  scene.simulation.solid_step = 4e-3;
  scene.domain.boundary = Boundary::open;
  scene.cloths = pile_of(2, 0.5, 0.04);
  for (Cloth& cloth : scene.cloths) {
    cloth.thickness = 1e-4;
    cloth.stretch_stiffness = 3;
  }
  scene.cloths[1].velocity = {1, 0, -20};
  World world(shared_device(), scene);
  expect_no_crossing(world, 1, 6);
  const std::vector<SurfaceState> cloths = world.read_surfaces();
  EXPECT_LT(mean_position(cloths[0]).z, 0.3);
  EXPECT_GT(mean_position(cloths[1]).z, mean_position(cloths[0]).z - 0.1);
}

TEST(LongCloth, TwistedFiveTurnsNeverCrosses) {
  Scene scene = room();
  scene.colliders = {{Box{{0.77, 0.49, 0.49}, {0.79, 0.51, 0.51}}, "crank",
                      Motion{.velocity = {-0.05, 0, 0}, .spin = {900, 0, 0}}}};
  scene.cloths = {{.name = "ribbon",
                   .shape = Sheet{{0.25, 0.45, 0.5}, {0.5, 0, 0}, {0, 0.1, 0}, 0.00625},
                   .pin = {{{0, 0, 0}, {0.25, 1, 1}}, {{0.75, 0, 0}, {1, 1, 1}, "crank"}}}};
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces()[0];
  expect_no_crossing(world, 1, 120);
  const SurfaceState rope = world.read_surfaces()[0];
  EXPECT_LT(greatest_stretch(start, rope), 2);
  EXPECT_LT(bounds_of(rope).max[2] - bounds_of(rope).min[2], 0.06);
}

Mesh spike(const glm::dvec3& tip, double radius) {
  constexpr std::uint32_t sides = 8;
  geometry::Triangles cone{{tip, {tip.x, tip.y, 0}}, {}};
  for (std::uint32_t side = 0; side < sides; ++side) {
    const double angle = 2 * std::numbers::pi * side / sides;
    cone.vertices.emplace_back(tip.x + radius * std::cos(angle), tip.y + radius * std::sin(angle), 0);
    cone.faces.insert(cone.faces.end(),
                      {{0, 2 + side, 2 + (side + 1) % sides}, {1, 2 + (side + 1) % sides, 2 + side}});
  }
  return to_mesh(cone);
}

void expect_to_hang_on_a_spike(double spacing, std::optional<double> thickness, int frames) {
  Scene scene = room();
  scene.colliders = {{spike({0.507, 0.503, 0.5}, 0.01)}};
  scene.cloths = {{.name = "sheet",
                   .shape = napkin(0.5, 0.6, spacing).shape,
                   .velocity = {0, 0, -2},
                   .thickness = thickness}};
  World world(shared_device(), scene);
  expect_no_crossing(world, 1, frames);
  EXPECT_NEAR(bounds_of(world.read_surfaces()[0]).max[2], 0.51, 0.02);
  EXPECT_LT(mean_position(world.read_surfaces()[0]).z, 0.45);
}

TEST(Cloth, HangsOnASpikeBetweenItsVertices) {
  expect_to_hang_on_a_spike(0.04, 0.001, 24);
}

TEST(LongCloth, HangsOnASpikeAtAnySpacing) {
  for (const double spacing : {0.025, 0.0125}) expect_to_hang_on_a_spike(spacing, {}, 60);
}

TEST(LongCharacter, RunsInASkirtThatNeverCrosses) {
  Scene scene = load_scene(scene_path("skirt.toml")).scene;
  scene.domain.max[0] = 5;
  auto& figure = std::get<Mesh>(scene.colliders[0].shape);
  MeshData runner = *figure.data;
  if (runner.animation) runner.animation->rate *= 2;
  figure.data = std::make_shared<const MeshData>(runner);
  scene.colliders[0].motion = Motion{.velocity = {3, 0, 0}};
  scene.cloths[0].velocity = {3, 0, 0};
  scene.cloths[0].stretch_stiffness = Cloth().stretch_stiffness;
  World world(shared_device(), scene);
  expect_no_crossing(world, 1, 60);
  EXPECT_NEAR(mean_position(world.read_surfaces()[0]).x, 3, 0.2);
}

Mesh finely(const Shape& shape) {
  return to_mesh(geometry::subdivided(geometry::triangles_of(shape), 0.05));
}

TEST(Cloth, ThatStartsInsideAMeshComesOut) {
  Scene scene = room();
  scene.colliders = {{finely(Sphere{{0.5, 0.5, 0.4}, 0.15})}};
  scene.cloths = {napkin(0.3, 0.52, 0.03)};
  World world(shared_device(), scene);
  EXPECT_GT(count_crossings(world.read_surfaces()[0], world.read_rigid_surfaces()[0]), 0);
  expect_no_crossing(world, 18, 24);
  EXPECT_NEAR(bounds_of(world.read_surfaces()[0]).max[2], 0.56, 0.02);
}

// As between an arm and a chest, which pass into each other.
TEST(LongCloth, ThatIsPinchedRecovers) {
  Scene scene = room();
  const Motion press{.amplitude = {0, 0, -0.08}, .frequency = 1};
  scene.colliders = {{finely(Box{{0.3, 0.3, 0.2}, {0.7, 0.7, 0.4}})},
                     {.shape = finely(Sphere{{0.5, 0.5, 0.55}, 0.1}), .motion = press}};
  scene.cloths = {{.name = "sleeve", .shape = napkin(0.3, 0.41, 0.02).shape}};
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces()[0];
  for (int frame = 1; frame < 42; ++frame) {
    world.advance_to(frame / 60.0);
    ASSERT_LT(highest_speed(world.read_surfaces()[0]), 0.5) << "frame " << frame;
  }
  expect_no_crossing(world, 42, 54);
  EXPECT_LT(greatest_stretch(start, world.read_surfaces()[0]), 1.05);
  EXPECT_LT(bounds_of(world.read_surfaces()[0]).max[2], 0.42);
}

TEST(LongCloth, HangsFromJawsThatCloseOnItAndLift) {
  Scene scene = room();
  scene.colliders = {
      {.shape = Box{{0.3, 0.45, 0.55}, {0.7, 0.498, 0.65}}, .motion = Motion{.velocity = {0, 0, 0.2}}},
      {.shape = Box{{0.3, 0.502, 0.55}, {0.7, 0.55, 0.65}}, .motion = Motion{.velocity = {0, 0, 0.2}}}};
  scene.cloths = {{.name = "towel", .shape = Sheet{{0.4, 0.5, 0.4}, {0.2, 0, 0}, {0, 0, 0.2}, 0.02}}};
  scene.cloths[0].thickness = 0.02;
  const SurfaceState towel = surface_at(scene, 0.5);
  EXPECT_NEAR(bounds_of(towel).max[2], 0.7, 0.02);
}

TEST(LongClothLayers, GiveOneHashUnderAnyCapAndAfterARestart) {
  Scene scene = room();
  scene.colliders = {{Box{{0.45, 0.45, 0}, {0.55, 0.55, 0.05}}}};
  scene.cloths = pile_of(7, 0.06, 0.008);
  for (Cloth& cloth : scene.cloths) cloth.stretch_stiffness = 500;
  scene.cloths[0].tear_strain = 0.002;
  scene.soft_bodies = {{.name = "jelly",
                        .shape = Sphere{{0.5, 0.5, 0.17}, 0.03},
                        .spacing = 0.02,
                        .density = 100,
                        .youngs_modulus = 1e4,
                        .velocity = {0, 0, -1}}};
  World whole(shared_device(), scene);
  World cut(Device({.max_binding_bytes = 64U << 10U}), scene);
  for (World* world : {&whole, &cut}) world->advance_to(0.1);
  EXPECT_EQ(cut.state_hash(), whole.state_hash());
  const Snapshot saved = whole.snapshot();
  World resumed(shared_device(), scene);
  resumed.restore(saved);
  for (World* world : {&whole, &resumed}) world->advance_to(0.12);
  EXPECT_EQ(resumed.state_hash(), whole.state_hash());
}

}  // namespace
}  // namespace myriad::test
