#include "space/store/assignment.hpp"

#include <gtest/gtest.h>

#include <random>

namespace myriad::space {
namespace {

/// The boxes of `side` cells that fill a cube of `count` of them each way.
std::vector<CellBox> cubes(int count, int side) {
  std::vector<CellBox> boxes;
  CellBox{glm::ivec3(0), glm::ivec3(count)}.for_each(
      [&](glm::ivec3 at) { boxes.push_back({at * side, (at + 1) * side}); });
  return boxes;
}

TEST(Assignment, FollowsACurveThatNeverJumps) {
  const std::vector<CellBox> boxes = cubes(8, 4);
  const std::vector<AssignedChunk> assigned =
      assign_chunks(boxes, {{{glm::ivec3(0), glm::ivec3(32)}, 32768}}, 4);
  ASSERT_EQ(assigned.size(), boxes.size());
  for (std::size_t index = 1; index < assigned.size(); ++index) {
    const glm::ivec3 stride = glm::abs(assigned[index].box.min - assigned[index - 1].box.min);
    EXPECT_EQ(stride.x + stride.y + stride.z, 4);
    EXPECT_EQ(assigned[index].rank, index / 128);
  }
}

TEST(Assignment, CoversEachCellOnceAndSharesAnyCloudEvenly) {
  std::mt19937 random(8);  // NOLINT(bugprone-random-generator-seed)
  for (const int count : {1, 2, 4}) {
    for (int ranks = 2; ranks < 8; ++ranks) {
      Histogram histogram;
      const int depth = 16 + static_cast<int>(random() % 48);
      for (const CellBox& brick : cubes(16, 4))
        if (brick.min.z + brick.min.x / 2 < depth) histogram.push_back({brick, 100 + random() % 400});
      const std::vector<AssignedChunk> assigned = assign_chunks(cubes(count, 64 / count), histogram, ranks);
      double cells = 0;
      double all = 0;
      std::vector<double> hands(ranks);
      for (const AssignedChunk& chunk : assigned) {
        cells += chunk.box.volume();
        EXPECT_EQ(
            std::ranges::count_if(assigned, [&](const auto& other) { return other.box.overlaps(chunk.box); }),
            1);
        for (const Bin& bin : histogram) {
          if (!bin.cells.overlaps(chunk.box)) continue;
          const double share = static_cast<double>(bin.count) * bin.cells.clipped(chunk.box).volume() / 64;
          hands.at(chunk.rank) += share;
          all += share;
        }
      }
      EXPECT_EQ(cells, 64 * 64 * 64);
      EXPECT_LT(std::ranges::max(hands), 1.15 * all / ranks)
          << count << " boxes each way, " << ranks << " ranks";
    }
  }
}

}  // namespace
}  // namespace myriad::space
