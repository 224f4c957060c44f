#include "space/store/load_balancer.hpp"

#include <gtest/gtest.h>

#include <random>

#include "support/thread_ranks.hpp"

namespace myriad::space {
namespace {

/// One of them lies in the first corner, so that it has periodic images.
Histogram blobs_in(const geometry::Grid& grid, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  Histogram histogram;
  glm::ivec3 corner(0);
  for (int blob = 0; blob < 4; ++blob) {
    CellBox{corner, corner + 3 + below(12)}.clipped(grid.cells()).for_each([&](glm::ivec3 cell) {
      histogram.push_back({{cell, cell + 1}, 3});
    });
    for (int axis = 0; axis < 3; ++axis) corner[axis] = below(grid.cells().max[axis]);
  }
  return histogram;
}

void expect_room_for(const Histogram& all, const geometry::Grid& grid, const ChunkLimits& limits,
                     std::span<const AssignedChunk> chunks) {
  for (const Bin& bin : all) {
    const CellBox near = bin.cells.grown(glm::ivec3(limits.margin_cells));
    for (const glm::ivec3& shift : grid.shifts_onto(near, grid.cells())) {
      const CellBox reached = near.shifted(shift).clipped(grid.cells());
      double covered = 0;
      for (const AssignedChunk& chunk : chunks) covered += chunk.box.clipped(reached).volume();
      ASSERT_EQ(covered, reached.volume());
    }
  }
  for (const AssignedChunk& chunk : chunks) {
    std::uint64_t load = 0;
    for (const Bin& bin : all)
      load += bin.count * grid.shifts_onto(bin.cells, chunk.box.grown(glm::ivec3(limits.table.halo))).size();
    EXPECT_LE(load, chunk.capacity);
  }
}

TEST(LoadBalancer, CoversEveryParticleOnceWhicheverRankHoldsIt) {
  const ChunkLimits limits = ChunkLimits::from(64 << 10, {2, 2, 2}, 8, 3);
  for (const int ranks : {1, 2, 3, 8}) {
    for (const bool is_periodic : {false, true}) {
      const geometry::Grid grid({.max = {48, 48, 48}, .periodic = {is_periodic, is_periodic, false}}, 3, 0.5,
                                {1});
      const Histogram all = blobs_in(grid, ranks);
      test::on_ranks(ranks, {}, [&](const DeviceOptions& options) {
        const ranks::Communicator communicator(options.ranks);
        Histogram own;
        for (std::size_t index = communicator.rank(); index < all.size(); index += ranks)
          own.push_back(all[index]);
        LoadBalancer balancer(communicator, grid);
        EXPECT_GE(balancer.plan(limits, own, {}), limits.margin_cells);
        if (communicator.rank() == ranks - 1) expect_room_for(all, grid, limits, balancer.chunks());

        CellBox subdomain;
        for (const AssignedChunk& chunk : balancer.chunks())
          if (chunk.rank == communicator.rank()) subdomain = subdomain.joined(chunk.box);
        for (const AssignedChunk& chunk : balancer.chunks())
          EXPECT_EQ(chunk.box.overlaps(subdomain), chunk.rank == communicator.rank());
      });
    }
  }
}

}  // namespace
}  // namespace myriad::space
