#include <limits>
#include <numeric>

#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Reduce);

template <class Item, class Wide>
void expect_exact_totals(const Device& device, const std::vector<Item>& items) {
  const Array<Item> array(device, items);
  using Limits = std::numeric_limits<Item>;
  EXPECT_EQ(sum(array).get(), std::accumulate(items.begin(), items.end(), Wide{0})) << items.size();
  EXPECT_EQ(minimum(array).get(), items.empty() ? Limits::max() : std::ranges::min(items)) << items.size();
  EXPECT_EQ(maximum(array).get(), items.empty() ? Limits::lowest() : std::ranges::max(items)) << items.size();
}

TEST_P(Reduce, GivesTheExactTotalsOfIntegers) {
  for (const std::uint32_t size : sizes()) {
    const Words items = words(size);
    expect_exact_totals<std::uint32_t, std::uint64_t>(device, items);
    expect_exact_totals<std::int32_t, std::int64_t>(device, {items.begin(), items.end()});
  }
}

TEST_P(Reduce, GivesTheTotalsOfFloats) {
  for (const std::uint32_t size : sizes()) {
    expect_exact_totals<float, float>(device,
                                      many(size, [&] { return static_cast<float>(below(200)) - 120; }));
    const auto items = many(size, [&] { return between(0, 3); });
    const double total = std::accumulate(items.begin(), items.end(), 0.0);
    EXPECT_NEAR(sum(Array(device, items)).get(), total, 2e-6 * total) << size;
  }
}

struct Mote {
  std::uint32_t id = 0;
  Vector3<Half> position;
  Half size;
  void describe(RecordLayout& record) const {
    record.named("Mote").field("id", id).field("position", position).field("size", size);
  }
};

template <class Scalar>
void expect_box_and_mean(const std::vector<Vector3<Scalar>>& points, const BoundingBox& box,
                         const Vec3f& mean) {
  using Point = Vector3<Scalar>;
  for (const auto& [axis, found] :
       {std::pair{&Point::x, &Vec3f::x}, {&Point::y, &Vec3f::y}, {&Point::z, &Vec3f::z}}) {
    float low = std::numeric_limits<float>::max();
    float high = -low;
    double average = 0;
    for (const Point& point : points) {
      low = std::min<float>(low, point.*axis);
      high = std::max<float>(high, point.*axis);
      average += point.*axis / static_cast<double>(points.size());
    }
    EXPECT_EQ(box.min.*found, low) << points.size();
    EXPECT_EQ(box.max.*found, high) << points.size();
    EXPECT_NEAR(mean.*found, average, 1e-4) << points.size();
  }
}

TEST_P(Reduce, BoundsAndAveragesPositions) {
  for (const std::uint32_t size : sizes()) {
    const auto points = many(size, [&] { return Vec3f{between(1, 2), between(-9, -3), between(-5, 20)}; });
    const Array array(device, points);
    expect_box_and_mean(points, bounding_box(array).get(), mean_position(array).get());

    std::vector<Vector3<Half>> narrow;
    std::vector<Mote> motes;
    motes.reserve(points.size());
    for (const Vec3f& point : points)
      motes.push_back({7, narrow.emplace_back(point.x, point.y, point.z), 99.0F});
    const Array records(device, motes);
    expect_box_and_mean(narrow, bounding_box(records, &Mote::position).get(),
                        mean_position(records, &Mote::position).get());
  }
}

}  // namespace
}  // namespace myriad::compute
