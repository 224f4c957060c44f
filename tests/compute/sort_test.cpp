#include <numeric>

#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(RadixSort);
MYRIAD_ON_BOTH_PATHS(BitonicSort);

Words indices(std::size_t count) {
  Words all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// `sort` gets the keys and their indices. Each run of `group` must then be in the stable order of `rank`.
template <class Key, class Sort, class Rank = std::identity>
void expect_stable_order(const Device& device, const std::vector<Key>& keys, std::size_t group, Sort sort,
                         Rank rank = {}) {
  Words order = indices(keys.size());
  Array key_array(device, keys);
  Array values(device, order);
  sort(key_array, values);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t index) {
    return std::pair<std::size_t, Key>(index / group, rank(keys[index]));
  });
  std::vector<Key> wanted;
  for (const std::uint32_t index : order) wanted.push_back(keys[index]);
  EXPECT_TRUE(same(key_array.read().get(), wanted));
  EXPECT_TRUE(same(values.read().get(), order));
}

constexpr std::size_t whole = ~std::size_t{0};

TEST_P(RadixSort, OrdersPairsStably) {
  Sorter sorter(device);
  const auto sort = [&](auto& keys, auto& values) { sorter.sort(keys, values); };
  for (const std::uint32_t size : sizes()) {
    expect_stable_order(device, words(size), whole, sort);
    expect_stable_order(device, many(size, [&] { return ~0U - below(3); }), whole, sort);
  }
  for (const std::uint32_t size : {1535U, 1536U, 1537U, 3071U, 3072U, 3073U, 4607U, 4608U, 4609U})
    expect_stable_order(device, words(size), whole, sort);
}

TEST_P(RadixSort, OrdersSignedAndFloatingKeys) {
  Sorter sorter(device);
  const auto sort = [&](auto& keys, auto& values) { sorter.sort(keys, values); };
  const Words bits = words(20'000);
  expect_stable_order(device, std::vector<std::int32_t>(bits.begin(), bits.end()), whole, sort);
  auto floats = many(20'000, [&] { return std::ldexp(between(-1, 1), static_cast<int>(below(200)) - 100); });
  floats.insert(floats.begin(), {INFINITY, 0, -INFINITY});
  expect_stable_order(device, floats, whole, sort);
}

TEST_P(RadixSort, OrdersByTheLowestBitsAlone) {
  Sorter sorter(device);
  for (const std::uint32_t size : {5000U, 40'000U}) {
    for (const std::uint32_t bits : {0U, 3U, 8U, 19U}) {
      expect_stable_order(
          device, words(size), whole, [&](auto& keys, auto& values) { sorter.sort(keys, values, bits); },
          [&](std::uint32_t key) { return key % (1U << bits); });
    }
  }
  Array<float> floats(device, 3);
  EXPECT_THAT([&] { sorter.sort(floats, 8); }, throws<InputError>("f32", "8 bits"));
}

TEST_P(RadixSort, OrdersKeysWithoutValues) {
  for (const std::uint32_t size : {5000U, 40'000U}) {
    Words keys = words(size);
    Array array(device, keys);
    Sorter(device).sort(array);
    std::ranges::sort(keys);
    EXPECT_TRUE(same(array.read().get(), keys));
  }
}

TEST_P(BitonicSort, OrdersEachGroupStably) {
  for (const std::uint32_t group : {1U, 16U, 2048U}) {
    const auto sort = [&](auto& keys, auto& values) { sort_groups(keys, values, group); };
    for (const std::uint32_t size : sizes())
      expect_stable_order(device, many(size, [&] { return ~0U - below(500); }), group, sort);
    expect_stable_order(device, many(3000, [&] { return between(-1, 1); }), group, sort);
  }
  Array keys(device, Words{4, 3, 2, 1, 0});
  sort_groups(keys, 2);
  EXPECT_EQ(keys.read().get(), (Words{3, 4, 1, 2, 0}));
  EXPECT_THAT([&] { sort_groups(keys, 100); }, throws<InputError>("power of two", "100"));
}

}  // namespace
}  // namespace myriad::compute
