#include "gpu/adapter_choice.hpp"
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
  EXPECT_EQ(chosen("2", 1), 3);
  EXPECT_THAT([&] { chosen("4", 0); }, throws<InputError>("none has that index", "3: \"big\""));
}

TEST(Device, ChoosesAmongNvidiasCardsAsCudaDoes) {
  const auto visible = [](std::string_view listed) {
    std::vector<Adapter> adapters;
    for (const std::uint32_t bus : {7U, 3U, 5U}) {
      adapters.push_back(
          {.handle = {},
           .info = {},
           .vendor_id = 0x10DE,
           .facts = {.uuid = "abcdef" + std::to_string(bus) + "01234", .pci_address = {0, bus, 0}}});
    }
    adapters.emplace_back();
    std::vector<std::uint32_t> buses;
    for (const Adapter& adapter : visible_adapters(std::move(adapters), listed))
      buses.push_back(adapter.facts.pci_address[1]);
    return buses;
  };
  EXPECT_THAT(visible("1"), testing::ElementsAre(5, 0));
  EXPECT_THAT(visible("2, 0"), testing::ElementsAre(7, 3, 0));
  EXPECT_THAT(visible("GPU-abcdef30-12"), testing::ElementsAre(3, 0));
  EXPECT_THAT(visible(""), testing::ElementsAre(0));
  EXPECT_THAT(visible("0,-1,1"), testing::ElementsAre(3, 0));
  for (const char* bad : {"3", "GPU-abc", "MIG-1"})
    EXPECT_THAT([&] { visible(bad); }, throws<InputError>("CUDA_VISIBLE_DEVICES", bad));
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
  const Device device({.max_allocated_bytes = 1 << 20});
  {
    const Buffer first(*device.context(), "first", 600 << 10);
    EXPECT_EQ(device.memory().bytes, 600 << 10);
    EXPECT_THAT([&] { Buffer(*device.context(), "second", 600 << 10); },
                throws<GpuError>("second", "600 KiB", "424 KiB"));
  }
  EXPECT_EQ(device.memory().bytes, 0);
  EXPECT_EQ(device.memory().peak_bytes, 600 << 10);
}

TEST(MemoryLedger, LeavesTheDriverItsShareOfACap) {
  constexpr std::uint64_t driver = 160 << 20;
  EXPECT_EQ(MemoryLedger::least_cap(driver), 192 << 20);
  const MemoryLedger ledger(192 << 20, driver, 1 << 30);
  EXPECT_EQ(ledger.left(), 32 << 20);
  EXPECT_EQ(ledger.available(), 16 << 20);
  EXPECT_EQ(ledger.available(200 << 20), 0);
}

TEST(Device, ThrowsForABufferBeyondItsLimit) {
  const Device device({.default_limits = true});
  EXPECT_THAT([&] { Buffer(*device.context(), "vast", device.info().limits.buffer_bytes + 16); },
              throws<GpuError>("vast"));
  EXPECT_EQ(device.memory().bytes, 0);
}

}  // namespace
}  // namespace myriad::gpu
