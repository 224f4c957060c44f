#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/checkpoint/migration.hpp"
#include "myriad/checkpoint.hpp"
#include "myriad/scene_file.hpp"
#include "support/worlds.hpp"
#include "world/snapshot.hpp"

namespace myriad::test {
namespace {

using Words = std::array<std::uint32_t, 4>;

/// What the records say of each row of the solids, and of each particle of fluid.
struct SavedState {
  void take(std::string_view name, system::Bytes bytes) {
    if (name == "solids.rows") {
      std::uint64_t part = 0;
      std::uint64_t row = 0;
      system::take_fields(bytes, part, row);
      for (const Words& words : system::items_of<Words>(bytes)) solids[{part, row++}] = words;
    } else if (name == "fluid.block") {
      std::ranges::copy(system::items_of<std::array<Words, 2>>(bytes.subspan(3 * sizeof(int))),
                        std::inserter(fluid, fluid.end()));
    }
  }

  std::map<std::pair<std::uint64_t, std::uint64_t>, Words> solids;
  std::set<std::array<Words, 2>> fluid;
};

TEST(Version1, CheckpointsWithBodiesOpenWhole) {
  const auto folder = std::filesystem::path(MYRIAD_SCENES) / "../tests/io/program/fixtures/version1";
  for (const std::string name : {"bodies", "dry_solids", "mesh_files", "mixed", "sleep"}) {
    const std::filesystem::path path = folder / (name + "_f32.myriad");
    SavedState old;
    io::RecordReader file(path);
    for (const char* record : {"solids.rows", "fluid.block"})
      io::migrated_records(file)(record, [&](system::Bytes bytes) { old.take(record, bytes); });

    SavedState opened;
    world::save_world(load_checkpoint(Device(), load_scene(folder / (name + ".toml")).scene, path),
                      [&](std::string_view record, system::Bytes head, system::Bytes rest) {
                        std::vector<std::byte> bytes(head.begin(), head.end());
                        bytes.insert(bytes.end(), rest.begin(), rest.end());
                        opened.take(record, bytes);
                      });
    EXPECT_FALSE(old.solids.empty()) << name;
    EXPECT_TRUE(std::ranges::includes(opened.solids, old.solids)) << name;
    EXPECT_TRUE(opened.fluid == old.fluid) << name;
  }
}

}  // namespace
}  // namespace myriad::test
