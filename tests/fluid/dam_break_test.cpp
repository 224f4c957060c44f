#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <iostream>

#include "myriad/scene_file.hpp"
#include "support/records.hpp"
#include "support/worlds.hpp"

namespace myriad::test {
namespace {

double reported(std::string_view name, double figure) {
  std::cout << std::format("{}: {:.4f}\n", name, figure);
  return figure;
}

TEST(DamBreak, FrontFollowsMartinAndMoyce) {
  const std::optional<Rows> record = read_record("martin_moyce_1952_front.csv");
  if (!record) GTEST_SKIP() << "MYRIAD_REFERENCE_DIR is not set";
  constexpr double width = 0.05715;
  const Scene scene = load_scene(scene_path("martin_moyce.toml")).scene;
  World world(Device(), scene);
  double error_sum = 0;
  int points = 0;
  for (const std::vector<double>& row : *record) {
    const double time = row[0] / std::sqrt(2 * gravity / width);
    if (time > scene.simulation.duration) break;
    world.advance_to(time);
    double front = 0;
    for (const FluidParticle& particle : particles_of(world))
      front = std::max(front, particle.position[0] + scene.fluid.spacing / 2);
    error_sum += std::abs(front / (width * row[1]) - 1);
    ++points;
  }
  EXPECT_GE(points, 8);
  EXPECT_LE(reported("mean error of the front", error_sum / points), 0.15);
}

struct LongDamBreak : testing::TestWithParam<Precision> {};

// The record's columns are the time and then the scene's probes: eight pressures and four heights.
TEST_P(LongDamBreak, MatchesKleefsmanOnAGpu) {
  std::optional<Rows> record = read_record("spheric2_kleefsman_2005.csv");
  const Device device;
  if (!record) GTEST_SKIP() << "MYRIAD_REFERENCE_DIR is not set";
  if (device.info().kind == AdapterKind::cpu) GTEST_SKIP() << "this would take a day on the CPU driver";
  std::erase_if(*record, [](const auto& row) { return row[0] > 2; });
  Scene scene = load_scene(scene_path("spheric2.toml")).scene;
  scene.simulation.precision = GetParam();
  World world(device, scene);
  const double rate = world.scene().simulation.probe_rate.value_or(0);
  Rows simulated;
  for (const std::vector<double>& row : *record) {
    world.advance_to(std::round(row[0] * rate) / rate);  // The times at which the program reads probes
    simulated.push_back({world.time()});
    for (const std::vector<double>& reading : world.read_probes()) simulated.back().push_back(reading[0]);
  }

  const auto peak_time = [](const Rows& rows) {
    return std::ranges::max(rows, {}, [](const auto& row) { return row[1]; })[0];
  };
  const auto late_sum = [](const Rows& rows) {
    double sum = 0;
    for (const std::vector<double>& row : rows) sum += row[0] >= 0.6 ? row[1] : 0;
    return sum;
  };
  EXPECT_NEAR(reported("lag of the peak on P1, s", peak_time(simulated) - peak_time(*record)), 0, 0.04);
  EXPECT_NEAR(reported("mean of P1 over the record's", late_sum(simulated) / late_sum(*record)), 1, 0.15);
  for (std::size_t column = 9; column < 13; ++column) {
    double squares = 0;
    for (std::size_t row = 0; row < simulated.size(); ++row)
      squares += std::pow(simulated[row][column] - (*record)[row][column], 2);
    EXPECT_LE(reported("RMS error in m of " + world.scene().probes[column - 1].name,
                       std::sqrt(squares / static_cast<double>(simulated.size()))),
              0.06);
  }
  EXPECT_EQ(particles_of(world).size(), world.statistics().seeded);
}

INSTANTIATE_TEST_SUITE_P(, LongDamBreak, testing::Values(Precision::f32, Precision::compact), precision_name);

}  // namespace
}  // namespace myriad::test
