#include "myriad/error.hpp"
#include "myriad/renderer.hpp"
#include "support/homes.hpp"
#include "support/thread_ranks.hpp"
#include "support/throws.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

auto outcome_of(World& world) {
  const Statistics statistics = world.statistics();
  return std::tuple{world.state_hash(), world.read_probes(), statistics.particles, statistics.removed,
                    statistics.asleep};
}

/// The parameters are a seed and a number of steps before and after a checkpoint.
struct AnySceneOnRanks : testing::TestWithParam<std::tuple<int, int>> {};

TEST_P(AnySceneOnRanks, GivesWhatOneRankGives) {
  const int seed = std::get<0>(GetParam());
  const std::uint64_t steps = std::get<1>(GetParam());
  std::mt19937 random(seed);
  Scene scene = any_scene(random);
  scene.simulation.precision = seed % 2 == 0 ? Precision::f32 : Precision::compact;
  scene.simulation.duration = 100;
  scene.output.ids = random() % 2 == 0;
  scene.emitters = {{.center = {0.5, 0.3, 1.2}, .radius = 0.1, .velocity = {3, 0, -8}},
                    {Emits::particles, {0.5, 0.3, 1}, 0.1, {0, 0, 30}, 0, {}, 3e6, {.lifetime = 0.002}}};
  scene.sinks = {{Sphere{{0.3, 0.3, 0.3}, 0.1}}};
  World alone(Device(), scene);
  alone.advance_to(1, 2 * steps);
  const auto expected = outcome_of(alone);
  const double neighbours = alone.mean_neighbours();

  on_ranks(2 + static_cast<int>(random() % (steps > 20 ? 4 : 2)), {}, [&](DeviceOptions options) {
    if (seed % 3 == 0) options = least_memory_for(scene, options.ranks);
    if (seed % 3 == 2) options.max_binding_bytes = 200'000;
    World spread(Device{options}, scene);
    spread.advance_to(1, steps);
    spread = reloaded(spread, Device{options});
    spread.advance_to(1, 2 * steps);
    EXPECT_EQ(outcome_of(spread), expected);
    EXPECT_EQ(spread.mean_neighbours(), neighbours);
    EXPECT_GT(spread.statistics().exchanged_bytes, 0);
    EXPECT_LT(spread.statistics().own_fluid_particles, spread.statistics().fluid_particles);
  });
}

INSTANTIATE_TEST_SUITE_P(Ranks, AnySceneOnRanks, testing::Combine(testing::Range(0, 3), testing::Values(8)));
INSTANTIATE_TEST_SUITE_P(RanksFlip, AnySceneOnRanks,
                         testing::Combine(testing::Range(1, 2), testing::Values(4)));
INSTANTIATE_TEST_SUITE_P(LongRanksFlip, AnySceneOnRanks,
                         testing::Combine(testing::Range(2, 12), testing::Values(21)));
INSTANTIATE_TEST_SUITE_P(LongRanks, AnySceneOnRanks,
                         testing::Combine(testing::Range(3, 24), testing::Values(60)));

TEST(Ranks, DrawThePictureOfOneRank) {
  Scene scene = tank({1, 0.5, 0.6}, {0.6, 0.5, 0.3}, 0.04);
  scene.particles = {{20'000, Box{{0.7, 0, 0.3}, {1, 0.5, 0.6}}}};
  const World alone(Device(), scene);
  const Image expected = Renderer(alone, {48, 32}).draw();
  on_ranks(3, {}, [&](const DeviceOptions& options) {
    const World spread(Device{options}, scene);
    const Image picture = Renderer(spread, {48, 32}).draw();
    EXPECT_TRUE(options.ranks->rank() > 0 || picture.rgba == expected.rgba);
  });
}

TEST(Ranks, KeepASleepingWorldExact) {
  Scene scene = tank({6, 0, 0.4}, {6, 0, 0.2}, 0.02);
  scene.simulation.sleep = true;
  scene.domain.periodic[0] = true;
  scene.emitters = {{.center = {0.3, 0, 0.3}, .radius = 0.04, .velocity = {-1, 0, -1}, .start = 0.3}};
  World alone(Device(), scene);
  alone.advance_to(0.5);
  ASSERT_GT(alone.statistics().asleep, 1000);
  const auto expected = outcome_of(alone);
  on_ranks(2, {}, [&](const DeviceOptions& options) {
    World spread(Device{options}, scene);
    spread.advance_to(0.5, 258);
    spread = reloaded(spread, Device{options});
    spread.advance_to(0.5);
    EXPECT_EQ(outcome_of(spread), expected);
  });
}

TEST(Ranks, MayOutnumberTheParticles) {
  Scene scene = tank({1, 0, 1}, {0.02, 0, 0.01}, 0.01);
  scene.particles = {{1, Box{{0.7, 0, 0.3}, {1, 0, 0.6}}}};
  World alone(Device(), scene);
  alone.advance_to(1, 3);
  const auto expected = outcome_of(alone);
  on_ranks(4, {}, [&](const DeviceOptions& options) {
    World spread(Device{options}, scene);
    spread.advance_to(1, 3);
    EXPECT_EQ(outcome_of(spread), expected);
  });
}

TEST(Ranks, RefuseUnlikeDevices) {
  const auto open = [](DeviceOptions options) {
    if (options.ranks->rank() == 1) options.max_binding_bytes = min_binding_bytes;
    const Device device(options);
  };
  EXPECT_THAT([&] { on_ranks(2, {}, open); }, throws<InputError>("the same adapter", "rank 1"));
}

}  // namespace
}  // namespace myriad::test
