#include <filesystem>
#include <fstream>

#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Kernels);

constexpr const char* count_visits = R"(
  fn each(item: Item) {
    visits_store(item.index, visits_load(item.index) + vec4u(item.coord, 1u));
  })";

void expect_one_visit_each(const Array<Vec4u>& visits, const Extent& extent) {
  const std::vector<Vec4u> found = visits.read().get();
  for (std::uint64_t index = 0; index < found.size(); ++index) {
    const auto& [x, y, z, count] = found[index];
    ASSERT_EQ(count, index < extent.items() ? 1 : 0)
        << index << " of " << extent.x << ' ' << extent.y << ' ' << extent.z;
    if (count == 0) continue;
    ASSERT_TRUE(x < extent.x && y < extent.y && x + extent.x * (y + extent.y * z) == index) << index;
  }
}

TEST_P(Kernels, VisitEachItemOnceDirectlyAndIndirectly) {
  Kernel kernel(device, {.text = count_visits});
  std::vector<Extent> extents{{0, 7},     {1, 1},    {17, 15},  {5000, 3},    {3, 5000},
                              {257, 255}, {4, 0, 4}, {1, 1, 1}, {33, 31, 29}, {90, 80, 3}};
  for (const std::uint32_t size : sizes()) extents.emplace_back(size);
  for (const Extent& extent : extents) {
    Array<Vec4u> visits(device, extent.items() + below(5000));
    kernel.run(extent, {window("visits", visits)});
    expect_one_visit_each(visits, extent);

    visits.clear();
    const std::array sides{extent.x, extent.y, extent.z};
    kernel.run_indirect(Array(device, Words(sides.begin(), sides.begin() + extent.dimensions)),
                        {window("visits", visits)});
    expect_one_visit_each(visits, extent);
  }
}

TEST(Kernel, GoesOnPastTheLimitOnWorkgroups) {
  const Device device({.default_limits = true});
  const std::uint32_t count = 65'535 * 8 + 1;
  Kernel kernel(device, {.text = count_visits}, {.workgroup_size = 8});
  Array<Vec4u> visits(device, count + 100);
  kernel.run(count, {window("visits", visits)});
  expect_one_visit_each(visits, count);
  visits.clear();
  kernel.run_indirect(Array(device, Words{count}), {window("visits", visits)});
  expect_one_visit_each(visits, count);
}

TEST(LongKernel, CountsItemsPast32Bits) {
  const Device device;
  Array<std::uint32_t> beyond(device, 2);
  Kernel(device, {.text = R"(
    fn each(item: Item) {
      if (item.index_high == 1u) {
        beyond_add(0u, 1u);
        beyond_max(1u, item.index);
      }
    })"})
      .run((std::uint64_t{1} << 32) + 1000, {routed("beyond", beyond, Access::atomic)});
  EXPECT_EQ(beyond.read().get(), (Words{1000, 999}));
}

TEST_P(Kernels, ReachAnyItemByRoutingAndNothingPastTheEnd) {
  Kernel kernel(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      back_store(item.index, front_load(front_size() - 1u - item.index) + front_load(front_size() + item.index));
    })"});
  for (const std::uint32_t size : sizes()) {
    if (size > 7 * window_words) continue;
    Words items = words(size);
    DoubleBuffer<std::uint32_t> buffer(device, size);
    buffer.front().write(items);
    for (int run = 0; run < 3; ++run) {
      kernel.run(size, {routed("front", std::as_const(buffer).front()), window("back", buffer.back())});
      buffer.swap();
    }
    std::ranges::reverse(items);
    EXPECT_TRUE(same(buffer.front().read().get(), items));
  }
}

TEST_P(Kernels, ReportAnItemOutsideTheirWindowButNotOnePastTheEnds) {
  Kernel kernel(device, {"shift.wgsl", 1,
                         "fn each(item: Item) { to_store(item.index, old_load(item.index - 1u) + "
                         "old_load(item.index + 1u)); }"});
  const auto run = [&](std::uint32_t size) {
    const Array<std::uint32_t> from(device, Words(size, 1));
    Array<std::uint32_t> to(device, size);
    kernel.run(size, {window("to", to), window("old", from)});
    return to.read(0, 2).get();
  };
  EXPECT_EQ(run(window_words), (Words{1, 2}));
  EXPECT_THAT([&] { run(window_words + 1); },
              throws<InputError>("shift.wgsl:1", "item 1638", "\"old\"", "routed()"));
  EXPECT_EQ(run(1000), (Words{1, 2}));

  Array<std::uint32_t> items(device, window_words + 1);
  Kernel(device, {.text = "fn each(item: Item) { items_store(0u, 1u); }"})
      .run(items.size(), {window("items", items)});
  EXPECT_THAT([&] { sum(items).get(); }, throws<InputError>("item 0 of \"items\""));
}

TEST_P(Kernels, TakeMoreWindowsThanThereAreDynamicOffsets) {
  std::vector<Array<std::uint32_t>> arrays;
  Arguments arguments;
  arrays.reserve(6);
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    arguments.push_back(window(name, arrays.emplace_back(device, words(70'000))));
  Kernel(device, {.text = "fn each(item: Item) { f_store(item.index, e_load(item.index)); }"})
      .run(70'000, arguments);
  EXPECT_TRUE(same(arrays[5].read().get(), arrays[4].read().get()));
}

TEST_P(Kernels, AreTunedWithoutChangingTheirArraysAndThenCached) {
  const auto cache =
      std::filesystem::path(testing::TempDir()) / ("myriad-tuning-" + std::to_string(std::random_device()()));
  Array<Vec4u> visits(device, 5000);
  Kernel kernel(device, {.text = count_visits});
  const std::vector<WorkgroupTime> times = kernel.tune(visits.size(), {window("visits", visits)}, cache);
  ASSERT_GE(times.size(), 4);
  EXPECT_EQ(kernel.workgroup_size(), std::ranges::min(times, {}, &WorkgroupTime::seconds).workgroup_size);
  kernel.run(visits.size(), {window("visits", visits)});
  expect_one_visit_each(visits, visits.size());

  Kernel again(device, {.text = count_visits}, {.workgroup_size = 1});
  EXPECT_TRUE(again.tune(visits.size(), {window("visits", visits)}, cache).empty());
  EXPECT_EQ(again.workgroup_size(), kernel.workgroup_size());
  std::ofstream(std::filesystem::directory_iterator(cache)->path()) << "damaged";
  EXPECT_FALSE(again.tune(visits.size(), {window("visits", visits)}, cache).empty());
  std::filesystem::remove_all(cache);
}

}  // namespace
}  // namespace myriad::compute
