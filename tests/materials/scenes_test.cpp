// Materials as a scene file gives them.

#include "materials/support.hpp"
#include "myriad/error.hpp"
#include "support/throws.hpp"

namespace myriad::test {
namespace {

Scene with_keys(const std::vector<std::string>& overrides) {
  return parse_scene(R"(simulation = { duration = 1 }
domain = { min = [0, 0, 0], max = [1, 1, 1] }
fluid = { spacing = 0.1, volumes = [{ level = 0.5 }] })",
                     "scene.toml", overrides)
      .scene;
}

TEST(Materials, TakeWhatTheyLeaveOutFromTheirPresetOrFromTheFluid) {
  const std::vector<MaterialValues> all = materials_of(
      with_keys({"fluid.viscosity=0.002", "fluid.surface_tension=0.05", "fluid.volumes[0].material='snow'",
                 "fluid.materials=[{ name = 'oil', density = 900 }, { name = 'syrup', preset = 'honey', "
                 "viscosity = 0.1 }, { name = 'grit', friction_angle = 40 }]"}));
  ASSERT_EQ(all.size(), 5);
  EXPECT_EQ(std::tie(all[0].name, all[4].name), std::tuple("fluid", "snow"));
  EXPECT_EQ(std::tie(all[1].density, all[1].viscosity, all[1].surface_tension), std::tuple(900, 0.002, 0.05));
  EXPECT_EQ(std::tie(all[2].density, all[2].viscosity), std::tuple(1420, 0.1));
  EXPECT_EQ(std::tie(all[3].density, all[3].viscosity, all[3].surface_tension), std::tuple(1000, 0, 0));
}

TEST(Materials, ThatAreNamedAfterAPresetStartFromIt) {
  const MaterialValues honey =
      materials_of(with_keys({"fluid.materials=[{ name = 'honey', colour = [1, 0, 0] }]"}))[1];
  EXPECT_EQ(std::tie(honey.density, honey.viscosity, honey.colour), std::tuple(1420, 7e-3, Vec3{1, 0, 0}));
}

TEST(Materials, RefuseAContactAngleThatNoneOfThemTakes) {
  EXPECT_THAT([] { with_keys({"fluid.volumes[0].material='water'", "fluid.contact_angle=30"}); },
              throws<InputError>("fluid.contact_angle", "a preset has its own angle"));
  EXPECT_THAT([] { with_keys({"fluid.volumes[0].material='mercury'", "fluid.contact_angle=140"}); },
              throws<InputError>("fluid.contact_angle", "a preset has its own angle"));
  EXPECT_NO_THROW(
      with_keys({"fluid.materials=[{ name = 'a', surface_tension = 0.03 }]", "fluid.contact_angle=30"}));
}

TEST(Materials, ThatAreUnknownOrContradictThemselvesAreRefusedByKey) {
  const std::vector<std::array<std::string, 3>> cases{
      {"fluid.volumes[0].material='hony'", "fluid.volumes[0].material", R"(did you mean "honey")"},
      {"fluid.volumes[0].material='Dry Sand'", "fluid.volumes[0].material", R"(did you mean "dry sand")"},
      {"emitters=[{ emits = 'fluid', center = [0.5, 0.5, 0.8], radius = 0.1, velocity = [0, 0, -1], material "
       "= 'mudd' }]",
       "emitters[0].material", R"(did you mean "mud")"},
      {"emitters=[{ emits = 'particles', rate = 1, center = [0.5, 0.5, 0.8], radius = 0.1, velocity = [0, 0, "
       "-1], material = 'mud' }]",
       "emitters[0].material", "only for"},
      {"inlets=[{ side = 'x_min', discharge = 0.1, material = 'watter' }]", "inlets[0].material",
       R"(did you mean "water")"},
      {"fluid.materials=[{ name = 'a', preset = 'snoww' }]", "fluid.materials[0].preset",
       R"(did you mean "snow")"},
      {"fluid.materials=[{ name = 'a' }, { name = 'a' }]", "fluid.materials[1].name", "already"},
      {"fluid.materials=[{ name = 'fluid' }]", "fluid.materials[0].name", "[fluid]"},
      {"fluid.materials=[{ name = 'a', friction_angle = 30, yield_stress = 5 }]",
       "fluid.materials[0].yield_stress", "did you mean cohesion"},
      {"fluid.materials=[{ name = 'a', preset = 'dry sand', surface_tension = 1 }]",
       "fluid.materials[0].surface_tension", "grains"},
      {"fluid.materials=[{ name = 'a', cohesion = 5 }]", "fluid.materials[0].cohesion",
       "did you mean yield_stress"},
      {"fluid.materials=[{ name = 'a', friction_angle = 30, hardening = 5 }]", "fluid.materials[0].hardening",
       "crush_strength"},
      {"fluid.materials=[{ name = 'a', contact_angle = 30 }]", "fluid.materials[0].contact_angle",
       "surface_tension"},
      {"fluid.contact_angle=30", "fluid.contact_angle", "surface_tension"},
      {"fluid.materials=[{ name = 'a', colour = [255, 0, 0] }]", "fluid.materials[0].colour", "from 0 to 1"},
      {"fluid.materials=[{ name = 'a', density = 0.5 }]", "fluid.materials", "2000 times as dense"},
  };
  for (const auto& row : cases) EXPECT_THAT([&] { with_keys({row[0]}); }, throws<InputError>(row[1], row[2]));
}

TEST(Materials, AreAtMostEight) {
  std::string seven = "fluid.materials=[";
  for (const char name : std::string_view("abcdefg")) seven += fmt::format("{{ name = '{}' }},", name);
  EXPECT_EQ(materials_of(with_keys({seven + "]"})).size(), max_materials);
  EXPECT_THAT([&] { with_keys({seven + "]", "fluid.volumes[0].material='mud'"}); },
              throws<InputError>("fluid.volumes[0].material", "at most 8"));
}

TEST(Materials, AreRefusedByTheSphWhichNamesTheSolverThatHasThem) {
  for (const std::string keys : {"fluid.surface_tension=0.07", "fluid.yield_stress=1", "fluid.flow_index=0.5",
                                 "fluid.materials=[{ name = 'a' }]", "fluid.volumes[0].material='mud'"})
    EXPECT_THAT([&] { with_keys({"fluid.solver=sph", keys}); },
                throws<InputError>(keys.substr(0, keys.find('=')), R"(fluid.solver = "flip")"));
}

}  // namespace
}  // namespace myriad::test
