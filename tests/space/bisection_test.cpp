#include "space/store/bisection.hpp"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace myriad::space {
namespace {

constexpr CellBox tank{{0, 0, 0}, {64, 64, 64}};

Histogram pool_of(glm::ivec3 size) {
  return {{{glm::ivec3(0), size}, 1000}};
}

TEST(Bisection, CoversEachCellOnceAndSharesAnyCloudEvenly) {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed)
  for (int ranks = 1; ranks < 13; ++ranks) {
    Histogram histogram;
    const int depth = 4 + static_cast<int>(random() % 12);
    CellBox{glm::ivec3(0), glm::ivec3(16)}.for_each([&](glm::ivec3 at) {
      if (at.z + at.x / 2 < depth) histogram.push_back({{4 * at, 4 * at + 4}, 100 + random() % 400});
    });
    const std::vector<CellBox> boxes = Bisection().divide(tank, histogram, ranks);
    ASSERT_EQ(boxes.size(), ranks);
    double cells = 0;
    std::vector<double> shares;
    for (const CellBox& box : boxes) {
      cells += box.volume();
      EXPECT_EQ(std::ranges::count_if(boxes, [&](const CellBox& other) { return other.overlaps(box); }), 1);
      double& share = shares.emplace_back();
      for (const Bin& bin : histogram)
        share += static_cast<double>(bin.count) * bin.cells.clipped(box).volume();
    }
    EXPECT_EQ(cells, tank.volume());
    EXPECT_LT(std::ranges::max(shares), 1.15 * std::reduce(shares.begin(), shares.end()) / ranks)
        << ranks << " ranks";
  }
}

TEST(Bisection, CutsWhereTheWaterIsNarrowest) {
  EXPECT_EQ(Bisection().divide(tank, pool_of({20, 40, 30}), 2)[0].max, glm::ivec3(64, 20, 64));
  // Two basins and the channel between them, which runs along their shortest side.
  const Histogram basins{
      {{{0, 0, 0}, {8, 64, 16}}, 8192}, {{{8, 30, 0}, {16, 34, 4}}, 128}, {{{16, 0, 0}, {24, 64, 16}}, 8192}};
  EXPECT_EQ(Bisection().divide(tank, basins, 2)[0].max, glm::ivec3(12, 64, 64));
}

TEST(Bisection, TurnsACutOnlyForALargeGain) {
  Bisection bisection;
  EXPECT_EQ(bisection.divide(tank, pool_of({30, 32, 8}), 2)[0].max, glm::ivec3(64, 16, 64));
  EXPECT_EQ(bisection.divide(tank, pool_of({40, 32, 8}), 2)[0].max, glm::ivec3(64, 16, 64));
  EXPECT_EQ(bisection.divide(tank, pool_of({60, 32, 8}), 2)[0].max, glm::ivec3(30, 64, 64));
}

TEST(Bisection, MovesACutToTheCoarsestSeamThatIsNear) {
  const auto cut_of = [](int length) {
    const CellBox flume{{0, 0, 0}, {length, 4, 4}};
    return Bisection({4, glm::ivec3(-1)}).divide(flume, {{flume, 1000}}, 2)[0].max.x;
  };
  EXPECT_EQ(cut_of(484), 239);
  EXPECT_EQ(cut_of(164), 83);
  EXPECT_EQ(cut_of(42), 21);
}

TEST(Bisection, CoversTheCellsWithFewParticlesOrNone) {
  for (const Histogram& histogram : {Histogram{}, pool_of({1, 1, 1})}) {
    const std::vector<CellBox> boxes = Bisection().divide(tank, histogram, 5);
    ASSERT_EQ(boxes.size(), 5);
    double cells = 0;
    for (const CellBox& box : boxes) cells += box.volume();
    EXPECT_EQ(cells, tank.volume());
  }
}

}  // namespace
}  // namespace myriad::space
