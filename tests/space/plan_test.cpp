#include "space/store/plan.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "myriad/error.hpp"
#include "support/throws.hpp"

namespace myriad::space {
namespace {

geometry::Grid cubic_grid(double cells) {
  return {{.max = {cells, cells, cells}}, 3, 0.5, {1}};
}

RC_GTEST_PROP(Plan, CoversEveryParticleOnceWithRoomForItsHalo, ()) {
  const geometry::Grid grid = cubic_grid(*rc::gen::element(6, 40, 5000));
  const ChunkLimits limits = ChunkLimits::from(*rc::gen::element(64, 256, 4096) << 10, {2, 2, 2}, 8, 3);
  const auto coordinate = rc::gen::resize(100, rc::gen::inRange(0, grid.cells().max.x));
  Histogram histogram;
  for (int blob = *rc::gen::inRange(1, 6); blob > 0; --blob) {
    const glm::ivec3 corner(*coordinate, *coordinate, *coordinate);
    const std::uint64_t count = *rc::gen::inRange(1, 7);
    CellBox{corner, corner + *rc::gen::inRange(1, 14)}.clipped(grid.cells()).for_each([&](glm::ivec3 cell) {
      histogram.push_back({{cell, cell + 1}, count});
    });
  }

  const Plan plan = plan_chunks(grid, limits, histogram);
  for (const Bin& bin : histogram) {
    const CellBox reached = bin.cells.grown(glm::ivec3(limits.margin_cells)).clipped(grid.cells());
    double covered = 0;
    for (const PlannedChunk& chunk : plan.chunks) covered += chunk.box.clipped(reached).volume();
    RC_ASSERT(covered == reached.volume());
  }
  for (const PlannedChunk& chunk : plan.chunks) {
    std::uint64_t load = 0;
    for (const Bin& bin : histogram)
      load += bin.cells.overlaps(chunk.box.grown(glm::ivec3(limits.table.halo))) ? bin.count : 0;
    RC_ASSERT(load <= chunk.capacity);
    RC_ASSERT(chunk.capacity <= limits.particles);
    RC_ASSERT(limits.allow(grid, chunk.box));
    RC_ASSERT(std::ranges::count_if(plan.chunks, [&](const PlannedChunk& other) {
                return other.box.overlaps(chunk.box);
              }) == 1);
  }
}

TEST(Plan, SaysWhenOneCellOutgrowsABinding) {
  const Histogram crowd{{{glm::ivec3(4), glm::ivec3(5)}, 5000}};
  EXPECT_THAT([&] { plan_chunks(cubic_grid(10), ChunkLimits::from(64 << 10, {2, 2, 2}, 8, 3), crowd); },
              test::throws<InputError>("5000", "larger bindings"));
}

}  // namespace
}  // namespace myriad::space
