#include "compute/scan.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "gpu/queue.hpp"

namespace myriad::compute {
namespace {

TEST(Scan, MatchesTheCpuAroundEveryTileEdge) {
  constexpr std::uint64_t tile = Scan::tile_items;
  const Device device;
  gpu::Context& context = *device.context();
  const Scan scan(context, tile * tile + 1);
  for (const std::uint64_t count :
       std::vector<std::uint64_t>{0, 1, 5, tile - 1, tile, tile + 1, 7 * tile, tile * tile + 1}) {
    std::vector<std::uint32_t> numbers(count);
    std::ranges::generate(numbers, std::mt19937(count));
    const gpu::Buffer items(context, "items", 4 * count);
    const gpu::Buffer prefixes(context, "prefixes", 4 * count);
    context.queue().write(items, std::as_bytes(std::span(numbers)));
    context.queue().run(scan.plan(items, prefixes, count));
    std::exclusive_scan(numbers.begin(), numbers.end(), numbers.begin(), 0U);
    EXPECT_TRUE(context.queue().read(prefixes, 0, 4 * count).items<std::uint32_t>() == numbers) << count;
  }
}

}  // namespace
}  // namespace myriad::compute
