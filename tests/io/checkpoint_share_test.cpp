#include "io/checkpoint/migration.hpp"
#include "myriad/checkpoint.hpp"
#include "myriad/scene_file.hpp"
#include "support.hpp"
#include "support/thread_ranks.hpp"
#include "world/snapshot.hpp"

namespace myriad::test {
namespace {

using Records = InFolder;

TEST_F(Records, ThatAreNotWantedAreNotRead) {
  io::RecordWriter writer(folder / "file", {});
  for (const std::uint64_t number : {7, 8, 9}) writer.add("block", system::fields(number), {});
  writer.commit();
  std::string bytes = read("file");
  bytes.at(20) ^= 1;  // In the first record, which cannot be read after this
  write("file", bytes);

  io::RecordReader reader(folder / "file");
  std::vector<std::uint64_t> numbers;
  const auto take = [&](system::Bytes record) { system::take_fields(record, numbers.emplace_back()); };
  reader.read(io::kind_of("block"), take, [](const system::RecordSummary& summary) {
    EXPECT_EQ(summary.bytes, sizeof(std::uint64_t));
    return summary.start[0] != std::byte{7};
  });
  EXPECT_EQ(numbers, (std::vector<std::uint64_t>{8, 9}));
  EXPECT_TRUE(holds(message_of([&] { reader.read(io::kind_of("block"), take); }), "corrupt"));
}

TEST_F(Records, WithAnyBitFlippedAreRefusedOrWhole) {
  const std::vector<std::string> records{std::string(small_scene), "", "1"};
  io::RecordWriter writer(folder / "file", {});
  for (const std::string& record : records) writer.add("block", std::as_bytes(std::span(record)), {});
  writer.commit();
  const std::string whole = read("file");

  std::size_t refused = 0;
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string damaged = whole;
    damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ (1U << (bit % 8)));
    write("file", damaged);
    try {
      std::vector<std::string> found;
      io::RecordReader(folder / "file").read(io::kind_of("block"), [&](system::Bytes record) {
        found.emplace_back(reinterpret_cast<const char*>(record.data()), record.size());
      });
      EXPECT_EQ(found, records) << "bit " << bit;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 7 * whole.size());
}

using LongResume = InFolder;

TEST_F(LongResume, GivesEachRankOnlyItsShareOfTheParticles) {
  constexpr int ranks = 3;
  const Scene scene =
      parse_scene(small_scene, "",
                  {"fluid.spacing=0.025", "fluid.volumes[0].velocity=[8, 0, 4]", "whitewater.amount=1",
                   "particles[0]={ count = 200000, box = { min = [1, 0, 0.5], max = [2, 1, 1] } }"})
          .scene;
  // Small bindings make small blocks.
  World alone(Device({.max_binding_bytes = min_binding_bytes}), scene);
  alone.advance_to(0.15);
  save_checkpoint(alone, folder / "file");
  const Statistics expected = alone.statistics();
  const std::string hash = alone.state_hash();

  on_ranks(ranks, {}, [&](const DeviceOptions& options) {
    io::RecordReader file(folder / "file");
    std::map<std::string, std::size_t, std::less<>> taken;
    const auto count = [&](std::string_view name, const system::RecordReceiver& receive,
                           const system::RecordFilter& wanted) {
      const auto take = [&](system::Bytes bytes) {
        taken[std::string(name)] += bytes.size();
        receive(bytes);
      };
      file.read(io::kind_of(name), take, wanted);
    };
    const World spread = world::load_world(Device(options), scene, {count});
    EXPECT_EQ(spread.state_hash(), hash);
    EXPECT_EQ(world::communicator_of(spread).sum(spread.statistics().own_whitewater),
              expected.own_whitewater);
    for (const char* name : {"fluid.block", "plain particles.block", "whitewater.block"}) {
      std::size_t all = 0;
      std::size_t largest = 0;
      file.read(io::kind_of(name), [&](system::Bytes bytes) {
        all += bytes.size();
        largest = std::max(largest, bytes.size());
      });
      EXPECT_GT(all, 4 * largest) << name;
      EXPECT_LE(taken[name], all / ranks + 2 * largest) << name;
    }
  });
}

}  // namespace
}  // namespace myriad::test
