#include <numeric>

#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Scan);
MYRIAD_ON_BOTH_PATHS(Compact);
MYRIAD_ON_BOTH_PATHS(Histogram);

template <class Item>
void expect_prefix_sums(const Device& device, const std::vector<Item>& items) {
  Array<Item> array(device, items);
  Array<Item> sums(device, items.size());
  std::vector<Item> wanted(items.size());
  exclusive_scan(array, sums);
  std::exclusive_scan(items.begin(), items.end(), wanted.begin(), Item{0});
  EXPECT_TRUE(same(sums.read().get(), wanted));
  inclusive_scan(array, array);
  std::inclusive_scan(items.begin(), items.end(), wanted.begin());
  EXPECT_TRUE(same(array.read().get(), wanted));
}

TEST_P(Scan, MatchesTheStandardLibrary) {
  for (const std::uint32_t size : sizes()) {
    expect_prefix_sums(device, words(size));
    expect_prefix_sums(device, many(size, [&] { return static_cast<std::int32_t>(below(1000)) - 600; }));
    expect_prefix_sums(device, many(size, [&] { return static_cast<float>(below(64)) / 4 - 9; }));
  }
}

TEST(LongScan, HasThreeLevels) {
  expect_prefix_sums(Device({.max_binding_bytes = 1 << 20}), Words(4096 * 4096 + 4097, 3));
}

TEST_P(Scan, RefusesArraysThatDiffer) {
  Array<float> five(device, 5);
  EXPECT_THAT([&] { exclusive_scan(Array<float>(device, 4), five); }, throws<InputError>("scan", "4", "5"));
  EXPECT_THAT([&] { exclusive_scan(Array<float>(Device(), 5), five); },
              throws<InputError>("different devices"));
}

TEST_P(Compact, KeepsTheFlaggedItemsInOrder) {
  for (const std::uint32_t size : sizes()) {
    for (const std::uint32_t percent : {0U, 1U + below(98), 100U}) {
      const Words keep = many(size, [&] { return below(100) < percent ? 1 + below(9) : 0; });
      std::vector<Vec3u> items;
      Words wanted;
      for (std::uint32_t index = 0; index < size; ++index) {
        items.push_back({index, 1, ~index});
        if (keep[index] != 0) wanted.push_back(index);
      }
      List<Vec3u> kept(device, size);
      compact(Array(device, items), Array(device, keep), kept);
      Words found;
      for (const Vec3u& item : kept.items().read(0, kept.size()).get())
        found.push_back(item.z == ~item.x ? item.x : 0);
      EXPECT_TRUE(same(found, wanted));
    }
  }
}

TEST_P(Compact, ReportsWhatDoesNotFit) {
  const Words items = words(40'000);
  List<std::uint32_t> kept(device, 20'000);
  compact(Array(device, items), Array(device, Words(items.size(), 1)), kept);
  EXPECT_THAT([&] { kept.size(); }, throws<GpuError>("overflowed", "20000 items did not fit"));
  EXPECT_TRUE(same(kept.items().read().get(), Words(items.begin(), items.begin() + 20'000)));
}

TEST_P(Histogram, CountsIntegers) {
  for (const std::uint32_t size : sizes()) {
    for (const std::uint32_t bins : {0U, 1U, 4096U, 4097U, window_words + 5}) {
      const Words items = many(size, [&] { return below(bins + 3); });
      Words wanted(bins);
      for (const std::uint32_t item : items)
        if (item < bins) ++wanted[item];
      Array counts(device, Words(bins, 77));
      histogram(Array(device, items), counts);
      EXPECT_TRUE(same(counts.read().get(), wanted));
    }
  }
}

TEST_P(Histogram, CountsFloatsWithinItsRange) {
  for (const std::uint32_t size : sizes()) {
    auto items = many(size, [&] { return static_cast<float>(below(700)) / 64 - 3; });
    Words wanted(32);
    for (const float item : items)
      if (item >= -2 && item <= 6) ++wanted[std::min(static_cast<int>((item + 2) * 4), 31)];
    items.insert(items.end(), {NAN, INFINITY, -INFINITY});
    Array<std::uint32_t> counts(device, 32);
    histogram(Array(device, items), -2, 6, counts);
    EXPECT_TRUE(same(counts.read().get(), wanted));
  }
  Array<std::uint32_t> counts(device, 32);
  EXPECT_THAT([&] { histogram(Array<float>(device, 1), 1, 1, counts); }, throws<InputError>("range"));
}

}  // namespace
}  // namespace myriad::compute
