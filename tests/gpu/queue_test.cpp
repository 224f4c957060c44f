#include "gpu/queue.hpp"

#include <numeric>

#include "gpu/context.hpp"
#include "gpu/stage_timer.hpp"
#include "myriad/error.hpp"
#include "support/throws.hpp"

namespace myriad::gpu {
namespace {

using test::throws;
using Words = std::vector<std::uint32_t>;

struct GpuQueue : testing::Test {
  static Kernel compile(Context& context, std::string_view source) {
    ShaderFiles files = embedded_shaders();
    files.emplace("test.wgsl", source);
    return {context, {"test.wgsl"}, files};
  }

  Device device;
  Context* context = device.context().get();
  Queue* queue = &context->queue();
  Kernel add_index = compile(*context, R"(
#include "gpu/dispatch.wgsl"
var<storage, read_write> words: array<u32>;
@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  if (item < arrayLength(&words)) { words[item] += item; }
})");
};

Words counting(std::size_t count) {
  Words words(count);
  std::iota(words.begin(), words.end(), 0);
  return words;
}

TEST_F(GpuQueue, ReachesOneItemMoreThan65535WorkgroupsCover) {
  constexpr std::uint64_t count = 65535 * 128 + 1;
  const Buffer words(*context, "words", 4 * count);
  queue->run(add_index.over(count, {{"words", words}}));
  EXPECT_TRUE(queue->read(words, 0, 4 * count).items<std::uint32_t>() == counting(count));
}

TEST_F(GpuQueue, CarriesMoreThanItsStagingRingHolds) {
  const Words sent = counting(StagingRing::slot_count * queue->block_bytes() + 1);
  const Buffer words(*context, "words", 4 * sent.size() + 8);
  queue->write(words, std::as_bytes(std::span(sent)), 8);
  EXPECT_TRUE(queue->read(words, 8, 4 * sent.size()).items<std::uint32_t>() == sent);
}

TEST_F(GpuQueue, EachReadbackSeesItsOwnMoment) {
  const Buffer words(*context, "words", 16);
  const Dispatch dispatch = add_index.over(4, {{"words", words}});
  std::vector<Readback> readbacks;
  for (int round = 0; round < 20; ++round) {
    readbacks.push_back(queue->read(words));
    queue->run(dispatch);
    queue->submit();
  }
  for (std::uint32_t round = 20; round-- > 0;)
    EXPECT_EQ(readbacks[round].items<std::uint32_t>(), (Words{0, round, 2 * round, 3 * round}));
}

TEST_F(GpuQueue, FillsALateWriteInItsSubmitFromAnEarlierRead) {
  const Buffer words(*context, "words", 16);
  const Dispatch dispatch = add_index.over(4, {{"words", words}});
  queue->run(dispatch);
  const Readback before = queue->read(words);
  queue->finish();
  bool is_filled = false;
  queue->write_later(words, 16, [&](std::byte* mapped) {
    Words reversed = before.items<std::uint32_t>();
    std::ranges::reverse(reversed);
    std::memcpy(mapped, reversed.data(), 16);
    is_filled = true;
  });
  EXPECT_FALSE(is_filled);
  queue->run(dispatch);
  EXPECT_EQ(queue->read(words).items<std::uint32_t>(), (Words{3, 3, 3, 3}));
}

TEST_F(GpuQueue, DeliversNothingTwiceAfterADeliveryHasFailed) {
  const Buffer words(*context, "words", 16);
  int deliveries = 0;
  queue->read_mapped(words, [&](std::span<const std::byte>) {
    ++deliveries;
    throw std::range_error("no rank answers");
  });
  const Readback later = queue->read(words);
  EXPECT_THROW(later.items<std::uint32_t>(), std::range_error);
  EXPECT_THROW(later.items<std::uint32_t>(), GpuError);
  EXPECT_EQ(deliveries, 1);
}

TEST_F(GpuQueue, BoundsTheWorkOfASubmission) {
  const Buffer words(*context, "words", 16);
  const Dispatch small = add_index.over(4, {{"words", words}});
  queue->run(small);
  EXPECT_EQ(queue->submissions(), 1) << "for a kernel whose cost is not known";
  queue->finish();
  const auto submissions_for = [&](const Dispatch& dispatch, double seconds_per_item, std::uint64_t count) {
    const std::uint64_t before = queue->submissions();
    dispatch.cost->seconds_per_item = seconds_per_item;
    for (std::uint64_t command = 0; command < count; ++command) queue->run(dispatch);
    return queue->submissions() - before;
  };
  EXPECT_EQ(submissions_for(small, 1e-15, std::uint64_t{3} * Queue::max_commands_per_submission), 3);
  EXPECT_EQ(submissions_for(small.resized(Queue::max_items_per_submission / 2), 1e-15, 2), 1);
  EXPECT_EQ(submissions_for(small.resized(10'000), 0.6e-4 * Pacer::max_seconds, 4), 2);
}

TEST_F(GpuQueue, TimesStagesByName) {
  if (!context->has_feature("timestamp-query")) GTEST_SKIP() << "the adapter has no timestamps";
  const Buffer words(*context, "words", 1 << 20);
  const Dispatch dispatch = add_index.over(1 << 18, {{"words", words}});
  StageTimer timer(*context);
  for (const char* stage : {"one", "two", "one"}) {
    queue->stage(stage);
    queue->run(dispatch);
  }
  EXPECT_THAT(timer.totals(), testing::ElementsAre(testing::Pair("one", testing::Gt(0)),
                                                   testing::Pair("two", testing::Gt(0))));
}

TEST_F(GpuQueue, SurvivesABadShaderAndAMissingBinding) {
  EXPECT_THAT([&] { compile(*context, "fn main() { let a = nonsense; }"); },
              throws<Error>("test.wgsl", "nonsense"));
  EXPECT_THAT([&] { add_index.over(1, {}); }, throws<Error>("nothing is bound", "words"));
  EXPECT_EQ(queue->read(queue->upload("word", 7U)).record<std::uint32_t>(), 7);
}

TEST_F(GpuQueue, ThrowsForABadCommandAndForAllThatFollows) {
  const Buffer words(*context, "words", 16);
  EXPECT_THAT([&] { queue->read(words, 0, 64).items<std::uint32_t>(); },
              throws<GpuError>("recording GPU work", "64"));
  EXPECT_THAT([&] { queue->read(words).items<std::uint32_t>(); }, throws<GpuError>("cannot go on"));
}

}  // namespace
}  // namespace myriad::gpu
