// The ranks' parts of FLIP's grid must meet without a seam, whatever lies across it.
#include <filesystem>

#include "myriad/checkpoint.hpp"
#include "support/thread_ranks.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

auto hash_and_probes_of(World& world) {
  return std::pair(world.state_hash(), world.read_probes());
}

/// Takes `steps` on each number of ranks in turn, with a checkpoint between.
void expect_the_outcome_of_one_rank(Scene scene, std::uint64_t steps, const std::vector<int>& ranks,
                                    const DeviceOptions& home = {}) {
  scene.simulation.duration = 100;
  World alone(Device(), scene);
  const auto checkpoint =
      std::filesystem::temp_directory_path() / ("myriad-" + std::to_string(std::random_device()()));
  for (const int count : ranks) {
    const bool resumes = alone.steps() > 0;
    alone.advance_to(100, alone.steps() + steps);
    const auto expected = hash_and_probes_of(alone);
    on_ranks(count, home, [&](const DeviceOptions& options) {
      World spread =
          resumes ? load_checkpoint(Device(options), scene, checkpoint) : World(Device(options), scene);
      spread.advance_to(100, alone.steps());
      EXPECT_EQ(hash_and_probes_of(spread), expected) << "on " << count << " ranks";
      save_checkpoint(spread, checkpoint);
    });
  }
  std::filesystem::remove(checkpoint);
}

/// 72 by 6 tiles of water under spray, so that some levels are spread and some gathered.
Scene wide_sea() {
  Scene scene = tank({11.6, 0, 2}, {11.6, 0, 0.9}, 0.01);
  scene.fluid.volumes[0].velocity = {2, 0, 0};
  for (const double x : {0.3, 2.9, 5.75, 8.2})
    scene.fluid.volumes.push_back({Sphere{{x, 0, 1.2}, 0.25}, {-3, 0, -5}});
  scene.probes = {{"p", PressureAt{{5.8, 0, 0.3}}}};
  return scene;
}

TEST(LongSpreadGridFlip, HasOneHashInAWideSea) {
  expect_the_outcome_of_one_rank(wide_sea(), 4, {8, 3, 2});
}

TEST(LongSpreadGridFlip, HasOneHashInAPeriodWhoseLastTileIsNarrow) {
  Scene scene = wide_sea();
  scene.domain.max[0] = std::get<Box>(scene.fluid.volumes[0].shape).max[0] = 11.56;
  scene.domain.periodic[0] = true;
  scene.simulation.precision = Precision::compact;
  scene.fluid.surface_tension = 5;
  expect_the_outcome_of_one_rank(scene, 3, {5, 2}, {.max_binding_bytes = 200'000});
}

// The period is 18 cells, so the last tile of the next level is one cell wide.
TEST(LongSpreadGridFlip, HasOneHashInAFlumeThatIsPeriodicAcrossAndAlong) {
  Scene scene = tank({4.8, 0.9, 0.9}, {4.8, 0.9, 0.3}, 0.025);
  scene.domain.periodic = {true, true, false};
  for (const double x : {0.2, 1.5, 2.3})
    scene.fluid.volumes.push_back({Sphere{{x, 0.7, 0.4}, 0.15}, {-1, 2, -3}});
  expect_the_outcome_of_one_rank(scene, 2, {2, 6});
}

TEST(LongSpreadGridFlip, HasOneDatumInASealedVessel) {
  Scene scene = tank({2, 0, 1}, {2, 0, 1}, 0.01);
  scene.colliders = {{Sphere{{1, 0, 0.5}, 0.2}, "stirrer", Motion{.velocity = {0.5, 0, 0}}}};
  scene.probes = {{"p", PressureAt{{0.2, 0, 0.3}}}};
  expect_the_outcome_of_one_rank(scene, 3, {4});
}

// The first solve takes several iterations. The pool is then gone and all else falls freely, so the second
// needs far fewer, just as a curtain of water takes more tiles than one of the ranks has.
TEST(LongSpreadGridFlip, HasOneHashWhenOnlyOneRankOutgrowsItsGrid) {
  Scene scene = tank({45, 0, 1}, {3, 0, 0.3}, 0.01);
  scene.sinks = {{Box{{0, 0, 0}, {3.1, 0, 0.35}}}};
  scene.fluid.volumes.push_back({Box{{0.2, 0, 0.55}, {3, 0, 0.85}}});
  scene.emitters = {{.center = {24, 0, 0.64}, .radius = 20, .velocity = {0, 0, -1}, .start = 0.002}};
  expect_the_outcome_of_one_rank(scene, 8, {2});
}

TEST(LongSpreadGridFlip, HasOneHashAmongACrowdOfBodies) {
  Scene scene = tank({2.4, 0, 1}, {2.4, 0, 0.3}, 0.01);
  for (int body = 0; body < 40; ++body)
    scene.bodies.push_back({.shape = Sphere{{0.05 + 0.058 * body, 0, 0.33}, 0.027}, .density = 500});
  for (const double x : {0.6, 0.8, 1.2, 1.6})
    scene.emitters.push_back({.center = {x, 0, 0.39}, .radius = 0.1, .velocity = {1, 0, -3}});
  expect_the_outcome_of_one_rank(scene, 8, {4, 3});
}

TEST(LongSpreadGridFlip, HasOneHashInSoakedSand) {
  Scene scene = tank({2, 0, 1}, {1.2, 0, 0.5}, 0.01);
  scene.fluid.volumes.insert(scene.fluid.volumes.begin(),
                             {.shape = Box{{0.6, 0, 0}, {1.6, 0, 0.35}}, .material = "dry sand"});
  scene.emitters = {{.center = {1, 0, 0.6}, .radius = 0.2, .velocity = {0, 0, -2}, .material = "mud"}};
  scene.bodies = {{.shape = Box{{1.25, 0, 0.35}, {1.55, 0, 0.45}}, .density = 2000}};
  expect_the_outcome_of_one_rank(scene, 2, {4});
}

MYRIAD_TEST_EACH_SOLVER(LongSpreadGrid, HasOneHashInAHarbourOnTwoThreeAndEightRanks) {
  Scene scene = tank({1.6, 0.9, 0.9}, {1.6, 0.9, 0.45}, 0.025);
  scene.fluid.volumes[0].velocity = {0.5, 0.2, 0};
  if (tests_flip())
    scene.fluid.volumes.push_back(
        {.shape = Box{{0.5, 0.1, 0.45}, {1.1, 0.5, 0.55}}, .material = "olive oil"});
  scene.inlets = {{.discharge = 0.3}};
  scene.bodies = {{"crate", Box{{0.65, 0.55, 0.3}, {0.95, 0.8, 0.5}}, 400}};
  scene.ropes = {{.from = {0.2, 0.2, 0.05},
                  .to = {0.8, 0.6, 0.3},
                  .to_on = "crate",
                  .length = 0.8,
                  .stiffness = 1e3,
                  .linear_density = 0.2}};
  scene.cloths = {{.name = "net", .shape = Sheet{{1.2, 0.2, 0.1}, {0, 0.5, 0}, {0, 0, 0.5}, 0.05}}};
  scene.probes = {{"on crate", PressureAt{{0.8, 0.7, 0.3}}, "crate"}, {"level", HeightAt{0.3, 0.3}}};
  expect_the_outcome_of_one_rank(scene, tests_flip() ? 3 : 12, {2, 8, 3});
}

}  // namespace
}  // namespace myriad::test
