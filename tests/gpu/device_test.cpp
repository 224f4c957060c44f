#include "gpu/buffer.hpp"
#include "gpu/context.hpp"
#include "myriad/error.hpp"
#include "support/throws.hpp"

namespace myriad::gpu {
namespace {

using test::throws;

TEST(Device, KeepsToDefaultLimitsWhenAsked) {
  const Device device({.default_limits = true});
  EXPECT_EQ(device.info().limits.storage_binding_bytes, 128 << 20);
  EXPECT_EQ(device.info().limits.storage_buffers_per_stage, 8);
  EXPECT_THAT(device.info().features, testing::IsEmpty());
}

TEST(Device, RanksOfAMachineTakeTurnsOverAdaptersOfOneModel) {
  const auto chosen = [](const std::string& wanted, std::size_t turn) {
    std::vector<Adapter> adapters;
    for (const char* name : {"big", "small", "big", "big"}) {
      adapters.emplace_back().info.name = name;
      adapters.back().info.memory_bytes = adapters.size();
    }
    return choose_adapter(std::move(adapters), wanted, turn).info.memory_bytes;
  };
  EXPECT_THAT((std::array{chosen("", 0), chosen("", 1), chosen("", 2), chosen("", 3)}),
              testing::ElementsAre(1, 3, 4, 1));
  EXPECT_EQ(chosen("small", 1), 2);
}

TEST(LongDevice, OpensAndClosesAHundredTimes) {
  const std::string name = Device().info().name;
  for (int round = 0; round < 100; ++round) ASSERT_EQ(Device().info().name, name);
}

TEST(Device, NamesTheAdaptersWhenNoneMatches) {
  EXPECT_THAT([] { Device({.adapter = "abacus"}); },
              throws<InputError>("abacus", list_adapters().at(0).name));
}

TEST(Device, CountsMemoryAndRefusesToPassItsCap) {
  const Device device({.max_memory_bytes = 1 << 20});
  {
    const Buffer first(*device.context(), "first", 600 << 10);
    EXPECT_EQ(device.memory().bytes, 600 << 10);
    EXPECT_THAT([&] { Buffer(*device.context(), "second", 600 << 10); },
                throws<GpuError>("second", "600 KiB", "424 KiB"));
  }
  EXPECT_EQ(device.memory().bytes, 0);
  EXPECT_EQ(device.memory().peak_bytes, 600 << 10);
}

TEST(Device, ThrowsForABufferBeyondItsLimit) {
  const Device device({.default_limits = true});
  EXPECT_THAT([&] { Buffer(*device.context(), "vast", device.info().limits.buffer_bytes + 16); },
              throws<GpuError>("vast"));
  EXPECT_EQ(device.memory().bytes, 0);
}

}  // namespace
}  // namespace myriad::gpu
