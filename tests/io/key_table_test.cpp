#include <bit>

#include "io/checkpoint/old_defaults.hpp"
#include "myriad/scene_file.hpp"
#include "scene/key_queries.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

Scene small_scene_with(const std::vector<std::string>& overrides) {
  return parse_scene(small_scene, "a.toml", overrides).scene;
}

TEST(KeyTable, GivesEachRowItsOwnNameAndMember) {
  for (const scene::Table& table : scene::every_table()) {
    std::set<std::string_view> names;
    std::set<const void*> members;
    for (const scene::Key& key : table.keys) {
      EXPECT_TRUE(names.insert(key.name).second) << table.heading << ": " << key.name;
      std::visit(
          [&](const auto& member) {
            if constexpr (std::is_convertible_v<decltype(member), const void*>) {
              EXPECT_TRUE(members.insert(member).second) << table.heading << ": " << key.name;
            }
          },
          key.member);
    }
  }
}

TEST(KeyTable, NamesTheKeysOfTheSphThatASceneSets) {
  using Names = std::vector<std::string>;
  const auto set_in = [](const Names& overrides) {
    return scene::keys_set_with(scene::trait::sph_only, small_scene_with(overrides));
  };
  EXPECT_EQ(set_in({"fluid.density=900", "fluid.smoothing=1.75"}), Names{});
  EXPECT_EQ(set_in({"fluid.smoothing=2", "fluid.sound_speed=50"}),
            (Names{"fluid.smoothing", "fluid.sound_speed"}));
}

TEST(KeyTable, RefusesAnEnumerationOutOfRange) {
  Scene scene = small_scene_with({});
  scene.simulation.precision = std::bit_cast<Precision>(std::uint8_t{7});
  EXPECT_TRUE(holds(message_of([&] { validate(scene); }), "simulation.precision: is 7"));
}

TEST(KeyTable, LetsOnlyTheDurationThePictureAndLabelsChangeOnResume) {
  const std::string collider = "colliders[0].sphere={center=[0,0,0],radius=1}";
  EXPECT_EQ(io::scene_values(small_scene_with({collider, "simulation.duration=2", "view.size=[8,8]",
                                               "view.colour=pressure", "colliders[0].name=a"})),
            io::scene_values(small_scene_with({collider})));
}

TEST(KeyTable, SpellsValuesAsVersion1Did) {
  const Scene scene = small_scene_with({
      "simulation={duration=1,precision='compact',gravity=[-0.0,0,-1]}",
      "domain={min=[0,0,0],max=[2,1,1],open=['x_max'],no_slip=true,slide={z_min=[1,0,0]}}",
      "colliders[0]={name='pole',sphere={center=[0,0,0],radius=1},motion={}}",
      "soft_bodies[0]={box={min=[0,0,0],max=[1,1,1]},pin=[{min=[0,0,0],max=[1,1,0],to='pole'}]}",
      "soft_bodies[0].youngs_modulus=200000",
      "fluid.viscosity=0.0001",
      "probes[0]={name='h',height_at=[1,0.5]}",
      "output={formats=['mp4','ply'],fields=['density','pressure'],region={min=[0,0,0],max=[1,1,1]}}",
  });
  const io::SceneValues stored{
      {"simulation.precision", "compact"},
      {"simulation.gravity", "[0, 0, -1]"},
      {"domain.max", "[2, 1, 1]"},
      {"domain.open (greatest sides)", "[true, false, false]"},
      {"domain.no_slip", "true"},
      {"domain.slide (least sides)", "[[0, 0, 0], [0, 0, 0], [1, 0, 0]]"},
      {"fluid.spacing", "0.1"},
      {"fluid.viscosity", "1e-04"},
      {"fluid.volumes[0].box.max", "[1, 1, 0.5]"},
      {"colliders[0].name", "pole"},
      {"colliders[0].sphere.radius", "1"},
      {"colliders[0].motion", "given"},
      {"soft_bodies[0].name", "soft_body0"},
      {"soft_bodies[0].box.max", "[1, 1, 1]"},
      {"soft_bodies[0].pin[0]", "[0, 0, 0] to [1, 1, 0] on pole"},
      {"soft_bodies[0].youngs_modulus", "2e+05"},
      {"probes[0].name", "h"},
      {"probes[0].height_at", "[1, 0.5]"},
      {"output.formats", "[ply, mp4]"},
      {"output.fields.velocity", "false"},
      {"output.region", "[0, 0, 0] to [1, 1, 1]"},
      {"view.size", "the default"},
  };
  EXPECT_EQ(io::scene_values(scene), stored);
}

TEST(OldDefaults, FillInOnlyWhatACheckpointLeftOutAndNeeds) {
  const auto migrated = [](io::SceneValues saved) {
    io::add_old_defaults(
        saved, std::array{io::OldDefault{"fluid.density", "998", "1000", "fluid.spacing", nullptr}});
    return saved;
  };
  const auto values_with = [](const std::string& density) {
    return io::scene_values(small_scene_with({"fluid.density=" + density}));
  };
  EXPECT_EQ(migrated(values_with("1000")), values_with("998"));
  EXPECT_EQ(migrated(values_with("900")), values_with("900"));
  EXPECT_TRUE(migrated({}).empty());
  io::SceneValues named = values_with("1000");
  named["fluid.density"] = "1000";
  EXPECT_EQ(migrated(named), values_with("1000")) << "what was set then may be the default now";
}

TEST(OldDefaults, GoOnInAResumedRunUnlessItsSceneAsksForMore) {
  Scene scene = small_scene_with({});
  io::SceneValues saved = io::scene_values(scene);
  io::add_old_defaults(saved, io::version1_defaults);
  io::keep_old_defaults(scene, saved, io::version1_defaults);
  EXPECT_EQ(io::scene_values(scene), saved);
  EXPECT_EQ(scene.fluid.smoothing, 1.3);

  scene = small_scene_with({"fluid.smoothing=2"});
  io::keep_old_defaults(scene, saved, io::version1_defaults);
  EXPECT_EQ(scene.fluid.smoothing, 2);
  for (const io::OldDefault& old : io::version1_defaults)
    io::for_each_key(old, saved, [&](const std::string& key, std::size_t /*entry*/) {
      EXPECT_FALSE(io::scene_values(small_scene_with({key + "=" + std::string(old.today)})).contains(key));
    });
}

TEST(OldDefaults, GiveEachClothItsThickness) {
  Scene scene = small_scene_with({});
  scene.cloths = {{.name = "one"}, {.name = "other"}};
  io::SceneValues saved = io::scene_values(scene);
  EXPECT_FALSE(saved.contains("cloths[1].relative_thickness"));
  io::add_old_defaults(saved, io::version1_defaults);
  io::keep_old_defaults(scene, saved, io::version1_defaults);
  EXPECT_EQ(io::scene_values(scene), saved);
  EXPECT_EQ(scene.cloths[1].relative_thickness, 0.8132);
}

}  // namespace
}  // namespace myriad::test
