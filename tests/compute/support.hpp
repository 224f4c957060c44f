#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "myriad/compute.hpp"
#include "support/throws.hpp"

namespace myriad::compute {

using test::throws;
using Words = std::vector<std::uint32_t>;

/// Runs with the adapter's subgroups and f16, and with neither. A window holds 16,384 words, and a buffer
/// four windows.
class OnBothPaths : public testing::TestWithParam<bool> {
 protected:
  static constexpr std::uint32_t window_words = min_binding_bytes / 4;

  /// 0, 1, around a workgroup, a tile, a window and a buffer, and some at random.
  Words sizes() {
    Words all{0, 1, 2};
    for (const std::uint32_t edge : {256U, 4096U, window_words, 4 * window_words})
      all.insert(all.end(), {edge - 1, edge, edge + 1});
    for (const std::uint32_t limit : {1000U, 20'000U, 150'000U}) all.push_back(below(limit));
    return all;
  }

  std::uint32_t below(std::uint32_t limit) { return static_cast<std::uint32_t>(random() % limit); }
  float between(float low, float high) {
    return low + (high - low) * 0x1p-24F * static_cast<float>(below(1U << 24U));
  }

  template <class Make>
  static auto many(std::size_t count, Make make) {
    std::vector<decltype(make())> items(count);
    std::ranges::generate(items, make);
    return items;
  }
  Words words(std::size_t count) {
    return many(count, [&] { return static_cast<std::uint32_t>(random()); });
  }

  std::mt19937 random{20261};  // NOLINT(bugprone-random-generator-seed): a test must repeat
  Device device{{.default_limits = GetParam(), .max_binding_bytes = min_binding_bytes}};
};

/// Names the first difference, where gtest would print both vectors.
template <class Item>
testing::AssertionResult same(const std::vector<Item>& found, const std::vector<Item>& wanted) {
  if (found.size() != wanted.size())
    return testing::AssertionFailure() << found.size() << " items, not " << wanted.size();
  const auto [left, right] = std::ranges::mismatch(found, wanted);
  if (left == found.end()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "item " << left - found.begin() << " of " << found.size() << " is "
                                     << *left << ", not " << *right;
}

}  // namespace myriad::compute

#define MYRIAD_ON_BOTH_PATHS(Suite)                                           \
  using Suite = OnBothPaths; /* NOLINT(bugprone-macro-parentheses): a name */ \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Bool(),                          \
                           [](const auto& path) { return path.param ? "portable" : "native"; })
