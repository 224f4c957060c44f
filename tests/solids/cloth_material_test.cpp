#include <fmt/format.h>
#include <algorithm>
#include <numbers>

#include "solids/cloth_support.hpp"
#include "support/evidence.hpp"
#include "support/records.hpp"

namespace myriad::test {
namespace {

constexpr double areal_density = 0.15;
constexpr double areal_weight = areal_density * gravity;  // N/m^2
constexpr double reach = 0.2;                             // m, of a strip beyond its clamp
constexpr double clamp_x = 0.3;

enum class Weave : std::uint8_t { along_u, along_v, skewed, crossed, irregular };

// A strip along x, of which two rows of vertices lie at or before the clamp.
std::variant<Sheet, Shape> strip(Weave weave, int cells, double y) {
  const double spacing = reach / cells;
  const Vec3 corner{clamp_x - spacing, y, 0.5};
  const Vec3 along{reach + spacing, 0, 0};
  const Vec3 across{0, 4 * spacing, 0};
  if (weave == Weave::along_u) return Sheet{corner, along, across, spacing};
  if (weave == Weave::along_v) return Sheet{corner, across, along, spacing};
  // The lattice of a skewed strip has no edge along the strip or across it, but at its rim.
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  const auto shake = [&] { return 0.5 * (static_cast<double>(random()) / std::mt19937::max() - 0.5); };
  geometry::Triangles mesh;
  const std::uint32_t columns = cells + 2;
  for (std::uint32_t row = 0; row < 5; ++row) {
    for (std::uint32_t column = 0; column < columns; ++column) {
      glm::dvec3 place(column, row, 0);
      const bool is_inner = column > 1 && column + 1 < columns;
      if (is_inner && weave == Weave::skewed) place.x += 0.15 * (row - 2.0);
      if (is_inner && weave == Weave::irregular) place += glm::dvec3(shake(), row % 4 == 0 ? 0 : shake(), 0);
      mesh.vertices.push_back(geometry::to_glm(corner) + spacing * place);
      if (row == 0 || column == 0) continue;
      const std::uint32_t high = row * columns + column;
      const std::uint32_t low = high - columns;
      const auto length = [&](std::uint32_t a, std::uint32_t b) {
        return glm::distance(mesh.vertices[a], mesh.vertices[b]);
      };
      if (weave == Weave::crossed ? (row + column) % 2 == 0 : length(low - 1, high) < length(low, high - 1)) {
        mesh.faces.insert(mesh.faces.end(), {{low - 1, low, high}, {low - 1, high, high - 1}});
      } else {
        mesh.faces.insert(mesh.faces.end(), {{low - 1, low, high - 1}, {low, high, high - 1}});
      }
    }
  }
  return to_mesh(mesh);
}

struct Cantilever {
  Weave weave;
  double gamma;
  double tolerance = 0.05;
};

void expect_elastica(int cells, const std::vector<Cantilever>& cases) {
  const std::optional<Rows> record = read_record("cantilever_elastica_computed.csv");
  if (!record) GTEST_SKIP() << "MYRIAD_REFERENCE_DIR is not set";
  Scene scene = room();
  scene.domain.boundary = Boundary::open;
  for (const Cantilever& one : cases) {
    const auto number = static_cast<double>(scene.cloths.size());
    scene.cloths.push_back({.name = "strip" + std::to_string(scene.cloths.size()),
                            .shape = strip(one.weave, cells, 0.12 * number),
                            .stretch_stiffness = 300,
                            .bend_stiffness = areal_weight * std::pow(reach, 3) / one.gamma,
                            .pin = {{{0, -1, 0}, {clamp_x, 2, 1}}},
                            .air_density = 0,
                            .damping = one.gamma > 10 ? 13.0 : 20.0});
  }
  World world(shared_device(), scene);
  const std::vector<SurfaceState> before = world.read_surfaces();
  world.advance_to(0.9);
  const std::vector<SurfaceState> after = world.read_surfaces();
  for (std::size_t index = 0; index < cases.size(); ++index) {
    SurfaceState tip;
    for (std::size_t vertex = 0; vertex < before[index].positions.size(); ++vertex)
      if (before[index].positions[vertex][0] > clamp_x + 0.999 * reach)
        tip.positions.push_back(after[index].positions[vertex]);
    const double drop = (0.5 - mean_position(tip).z) / reach;
    const double ahead = (mean_position(tip).x - clamp_x) / reach;
    const auto& [weave, gamma, tolerance] = cases[index];
    const auto row = std::ranges::find(*record, gamma, [](const auto& values) { return values[0]; });
    ASSERT_NE(row, record->end());
    SCOPED_TRACE(index);
    expect_error(
        fmt::format("The drop of a clamped strip of cloth {} cells long, against the elastica", cells),
        drop / (*row)[3] - 1, tolerance);
    EXPECT_NEAR(drop / ahead / (*row)[1], 1, 2 * tolerance);
  }
}

TEST(Cloth, DroopsAsTheElasticaDoes) {
  expect_elastica(10, {{Weave::along_u, 2}, {Weave::along_v, 8}});
}

TEST(LongCloth, DroopsAsTheElasticaDoesAtAnyResolutionOnAnyMesh) {
  for (const int cells : {12, 24}) {
    expect_elastica(cells, {{Weave::along_u, 1},
                            {Weave::along_v, 5},
                            {Weave::along_u, 8},
                            {Weave::along_u, 50},
                            {Weave::skewed, 5},
                            {Weave::crossed, 5},
                            {Weave::irregular, 5}});
  }
}

// The strain at a height is the weight below it over the stiffness.
TEST(Cloth, HangsAsLongAsItsStiffnessSays) {
  constexpr double length = 0.4;
  constexpr double stiffness = 30;
  Scene scene = room();
  for (const double spacing : {0.05, 0.02}) {
    Cloth& cloth = scene.cloths.emplace_back();
    cloth.name = scene.cloths.size() == 1 ? "coarse" : "fine";
    cloth.shape = Sheet{{0.3, 10 * spacing, 0.9}, {0.2, 0, 0}, {0, 0, -length}, spacing};
    cloth.stretch_stiffness = stiffness;
    cloth.pin = {{{0, 0, 0.9}, {1, 1, 1}}};
    cloth.damping = 60;
  }
  World world(shared_device(), scene);
  world.advance_to(0.3);
  const double expected = areal_weight * length * length / (2 * stiffness);
  for (const SurfaceState& cloth : world.read_surfaces())
    EXPECT_NEAR(0.9 - length - bounds_of(cloth).min[2], expected, 0.03 * expected) << cloth.name;
}

// These take many times the longest step that an explicit solver could.
TEST(LongCloth, HangsAsLongAsItsStiffnessSaysWhenStiff) {
  constexpr double length = 0.8;
  for (const auto& [spacing, stiffness] :
       {std::pair(0.04, 1e4), std::pair(0.01, 1e4), std::pair(0.02, 1e5)}) {
    Scene scene = room();
    scene.cloths = {{.name = "strip",
                     .shape = Sheet{{0.3, 0.5, 0.9}, {0.08, 0, 0}, {0, 0, -length}, spacing},
                     .stretch_stiffness = stiffness,
                     .pin = {{{0, 0, 0.9}, {1, 1, 1}}}}};
    const double stretch = bounds_of(surface_at(scene, 0)).min[2] - bounds_of(surface_at(scene, 0.5)).min[2];
    expect_error("The stretch of a stiff strip of cloth under its own weight",
                 stretch / (areal_weight * length * length / (2 * stiffness)) - 1, 0.05);
  }
}

// The same solver is explicit at a short enough step.
TEST(LongCloth, SwingsAsItDoesAtAShortStep) {
  Scene scene = room();
  scene.cloths = {{.name = "sheet",
                   .shape = Sheet{{0.45, 0.3, 0.8}, {0.4, 0, 0}, {0, 0.4, 0}, 0.02},
                   .pin = {{{0, 0, 0}, {0.45, 0.3, 1}}, {{0, 0.7, 0}, {0.45, 1, 1}}},
                   .air_density = 0,
                   .damping = 0}};
  World usual(shared_device(), scene);
  scene.simulation.solid_step = 2e-5;
  World exact(shared_device(), scene);
  for (const double time : {0.15, 0.3, 0.45, 0.6}) {
    for (World* world : {&usual, &exact}) world->advance_to(time);
    expect_error(
        "A swinging sheet: its middle against an explicit run's, as a share of its side",
        glm::distance(mean_position(usual.read_surfaces()[0]), mean_position(exact.read_surfaces()[0])) / 0.4,
        0.03);
  }
}

// Between two clamps, a long band sags by w b^2 / (8 G).
TEST(Cloth, ShearsAsItsOwnStiffnessSays) {
  constexpr double width = 0.1;
  constexpr double shear = 5;
  Scene scene = room();
  scene.cloths = {{.name = "band",
                   .shape = Sheet{{0.3, 0.5, 0.1}, {width, 0, 0}, {0, 0, 0.8}, width / 4},
                   .stretch_stiffness = 40,
                   .shear_stiffness = shear,
                   .bend_stiffness = 1e-4,
                   .pin = {{{0, 0, 0}, {0.3, 1, 1}}, {{0.3 + width, 0, 0}, {1, 1, 1}}},
                   .damping = 150}};
  const SurfaceState band = surface_at(scene, 0.15);
  const double expected = areal_weight * width * width / (8 * shear);
  EXPECT_NEAR(0.5 - band.positions[band.positions.size() / 2][2], expected, 0.03 * expected);
}

TEST(Cloth, FallsFreelyWithoutAirWhateverItsDamping) {
  Scene scene = room();
  scene.cloths = {napkin(0.2, 0.9, 0.04)};
  scene.cloths[0].air_density = 0;
  scene.cloths[0].damping = 30;
  const SurfaceState cloth = surface_at(scene, 0.3);
  EXPECT_NEAR(cloth.momentum[2] / (areal_density * 0.2 * 0.2), -gravity * 0.3, 1e-3);
  EXPECT_NEAR(mean_position(cloth).z, 0.9 - gravity * 0.3 * 0.3 / 2, 2e-3);
}

TEST(Cloth, FallsThroughAirAsAPlateDoes) {
  Scene scene = room();
  scene.domain.boundary = Boundary::open;
  scene.cloths = {napkin(0.2, 0.9, 0.04)};
  const double terminal_speed = std::sqrt(areal_weight / (0.5 * 1.2 * 1.2));
  EXPECT_NEAR(highest_speed(surface_at(scene, 0.6)), terminal_speed, 0.01 * terminal_speed);
}

TEST(LongCloth, FluttersAsAFlag) {
  Scene scene = room();
  scene.cloths = {{.name = "flag",
                   .shape = Sheet{{0.1, 0.5, 0.6}, {0.45, 0, 0}, {0, 0, 0.3}, 0.015},
                   .areal_density = 0.08,
                   .stretch_stiffness = 200,
                   .pin = {{{0, 0, 0}, {0.1, 1, 1}}},
                   .wind = {8, 0, 0}}};
  World world(shared_device(), scene);
  const SurfaceState start = world.read_surfaces().front();
  int turns = 0;
  double last_speed = 0;
  double widest = 0;
  for (int frame = 0; frame < 100; ++frame) {
    world.advance_to(1 + frame / 100.0);
    const SurfaceState flag = world.read_surfaces().front();
    const double speed = flag.velocities.back()[1];
    turns += speed * last_speed < 0 ? 1 : 0;
    last_speed = speed;
    widest = std::max(widest, std::abs(flag.positions.back()[1] - 0.5));
    ASSERT_GT(bounds_of(flag).max[0], 0.4) << "it does not fly";
    ASSERT_LT(greatest_stretch(start, flag), 1.3);
  }
  EXPECT_GE(turns, 8);
  EXPECT_GT(widest, 0.015);
}

}  // namespace
}  // namespace myriad::test
