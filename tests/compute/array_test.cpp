#include "compute/support.hpp"

namespace myriad::compute {
namespace {

MYRIAD_ON_BOTH_PATHS(Arrays);
MYRIAD_ON_BOTH_PATHS(Records);

TEST_P(Arrays, GiveBackAnyRangeThatWasWritten) {
  for (const std::uint32_t size : sizes()) {
    Array<std::uint32_t> array(device, size);
    Words wanted(size);
    for (int round = 0; round < 3; ++round) {
      const std::uint32_t first = below(size + 1);
      const Words part = words(below(size - first + 1));
      array.write(part, first);
      std::ranges::copy(part, wanted.begin() + first);
      EXPECT_TRUE(same(array.read(first, part.size()).get(), part));
    }
    EXPECT_TRUE(same(array.read().get(), wanted));
    EXPECT_EQ(array.buffers().size(), (size + 4 * window_words - 1) / (4 * window_words));
  }
}

TEST_P(Arrays, AreReadAsTheyWereWhenAsked) {
  Array array(device, Words{1, 2, 3});
  const Pending before = array.read();
  array.clear();
  const Pending after = array.read();
  device.finish();
  EXPECT_TRUE(after.ready());
  EXPECT_EQ(after.get(), Words(3));
  EXPECT_EQ(before.get(), (Words{1, 2, 3}));
}

TEST_P(Arrays, RefuseRangesAndSizesThatCannotBe) {
  Array<float> array(device, 10);
  EXPECT_THAT([&] { array.read(8, 3); }, throws<InputError>("3 items from index 8", "10"));
  EXPECT_THAT([&] { array.read(2, ~std::uint64_t{0}); }, throws<InputError>("pass the end"));
  EXPECT_THAT([&] { array.write(std::vector<float>(2), 9); }, throws<InputError>("pass the end"));
  EXPECT_THAT([&] { Array<float>(device, std::uint64_t{1} << 62); }, throws<GpuError>("out of GPU memory"));
}

struct Inner {
  Vec2f pair;
  Half half;
  void describe(RecordLayout& record) const { record.named("Inner").field("pair", pair).field("half", half); }
};

/// WGSL would put most of these elsewhere.
struct Awkward {
  float first = 0;
  Vec3f second;
  Vector3<Half> third;
  Fixed8<0, 1> fourth;
  Fixed16<-4, 4> fifth;
  std::array<Inner, 2> sixth;
  std::int32_t seventh = 0;
  void describe(RecordLayout& record) const {
    record.named("Awkward").field("first", first).field("second", second).field("third", third);
    record.field("fourth", fourth).field("fifth", fifth).field("sixth", sixth).field("seventh", seventh);
  }
};

TEST_P(Records, MeanTheSameOnHostAndDevice) {
  Kernel kernel(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      let a = items_load(item.index);
      let b = given;
      let inner = Inner(a.sixth[1].pair + b.sixth[1].pair, a.sixth[1].half + b.sixth[1].half);
      items_store(item.index, Awkward(a.first + b.first, a.second + b.second, a.third + b.third, a.fourth + b.fourth,
                                      a.fifth + b.fifth, array(a.sixth[0], inner), a.seventh + b.seventh));
    })"});
  const Awkward one{1,  {2, 3, 4}, {5.0F, 6.0F, 7.0F}, 0.25F, -1.5F, {{{{8, 9}, 10.0F}, {{11, 12}, 13.0F}}},
                    -14};
  Array items(device, std::vector(3000, one));
  kernel.run(items.size(), {window("items", items), value("given", one)});
  for (const Awkward& item : items.read().get()) {
    const std::vector<float> exact{
        item.first,   item.second.x,        item.second.z,      item.third.x,         item.third.y,
        item.third.z, item.sixth[0].pair.y, item.sixth[0].half, item.sixth[1].pair.x, item.sixth[1].half};
    ASSERT_THAT(exact, testing::ElementsAre(2, 4, 8, 10, 12, 14, 9, 10, 22, 26));
    ASSERT_NEAR(item.fourth, 2 * one.fourth, 1e-6);
    ASSERT_NEAR(item.fifth, 2 * one.fifth, 1e-6);
    ASSERT_EQ(item.seventh, -28);
  }
}

struct alignas(4) Narrow {
  Half half;
  Fixed16<-3, 5> nearest;
  Fixed16<-3, 5, Rounding::stochastic> stochastic;
  Fixed8<-3, 5> nearest_byte;
  Fixed8<-3, 5, Rounding::stochastic> stochastic_byte;
  void describe(RecordLayout& record) const {
    record.named("Narrow").field("half", half).field("nearest", nearest).field("stochastic", stochastic);
    record.field("nearest_byte", nearest_byte).field("stochastic_byte", stochastic_byte);
  }
};

template <class Field>
bool is_within_bound(Field stored, float given) {
  return std::abs(stored - std::clamp(given, -3.0F, 5.0F)) <= Field::error_bound;
}

TEST_P(Records, KeepTheirErrorBoundsAndSaturate) {
  Kernel kernel(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      let x = given_load(item.index);
      stored_store(item.index, Narrow(x, x, x, x, x));
    })"});
  auto given = many(20'000, [&] { return between(-3.5, 5.5); });
  given.insert(given.end(), {-3, 5, 0, 1e9, -1e9});
  const Array source(device, given);
  Array<Narrow> array(device, given.size());
  kernel.run(given.size(), {window("given", source), window("stored", array)});
  const std::vector<Narrow> stored = array.read().get();
  for (std::size_t index = 0; index < given.size(); ++index) {
    const float x = given[index];
    for (const Narrow& item : {stored[index], Narrow{x, x, x, x, x}}) {
      ASSERT_NEAR(item.half, std::clamp(x, -65504.0F, 65504.0F),
                  std::max(std::abs(x) * Half::relative_error, 0x1p-14));
      ASSERT_TRUE(is_within_bound(item.nearest, x) && is_within_bound(item.stochastic, x) &&
                  is_within_bound(item.nearest_byte, x) && is_within_bound(item.stochastic_byte, x))
          << x;
    }
  }
}

TEST_P(Records, AddUpSmallChangesOnlyWhenRoundedAtRandom) {
  Kernel kernel(device, {__FILE__, __LINE__, R"(
    fn each(item: Item) {
      var narrow = items_load(item.index);
      narrow.nearest_byte += change;
      narrow.stochastic_byte += change;
      items_store(item.index, narrow);
    })"});
  Array items(device, std::vector(4000, Narrow{{}, {}, 4.321F, {}, {}}));
  const float change = Fixed8<-3, 5>::step / 20;
  for (int run = 0; run < 200; ++run)
    kernel.run(items.size(), {window("items", items), value("change", change)});
  double mean = 0;
  for (const Narrow& item : items.read().get()) {
    ASSERT_EQ(item.nearest_byte, 1);
    ASSERT_EQ(item.stochastic, decltype(item.stochastic)(4.321F));  // What is only loaded does not wander.
    mean += (item.stochastic_byte - 1) / 4000.0;
  }
  EXPECT_NEAR(mean, 200 * change, 4 * change);
}

struct Shuffled {
  float first = 0;
  float second = 0;
  void describe(RecordLayout& record) const {
    record.named("Shuffled").field("second", second).field("first", first);
  }
};

struct Forgetful {
  Half first;
  Half second;
  float third = 0;
  void describe(RecordLayout& record) const {
    record.named("Forgetful").field("first", first).field("third", third);
  }
};

struct Namesake {
  float only = 0;
  void describe(RecordLayout& record) const { record.named("Inner").field("only", only); }
};

TEST_P(Records, ThatAreMisdescribedCannotBeBuilt) {
  EXPECT_THAT([&] { Array<Shuffled>(device, 1); }, throws<InputError>("Shuffled", "second", "out of order"));
  EXPECT_THAT([&] { Array<Forgetful>(device, 1); },
              throws<InputError>("Forgetful has 3 members, but describes 2"));
  Kernel kernel(device, {.text = "fn each(item: Item) {}"});
  EXPECT_THAT([&] { kernel.run(1, {value("a", Inner{}), value("b", Namesake{})}); },
              throws<InputError>("two different records are named Inner"));
}

}  // namespace
}  // namespace myriad::compute
