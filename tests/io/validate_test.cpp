#include "myriad/scene_file.hpp"
#include "support.hpp"

namespace myriad::test {
namespace {

using Overrides = std::vector<std::string>;

std::string error_with(const Overrides& overrides) {
  return message_of([&] { parse_scene(small_scene, "", overrides); });
}

void expect_refusals(std::initializer_list<std::pair<Overrides, const char*>> cases) {
  for (const auto& [overrides, message] : cases) EXPECT_TRUE(holds(error_with(overrides), message));
}

TEST(Validate, RefusesEveryNumberThatIsNotFiniteOrIsNegative) {
  for (const std::string key :
       {"simulation.duration", "simulation.fps", "simulation.probe_rate", "fluid.spacing", "fluid.density",
        "fluid.viscosity", "fluid.smoothing", "fluid.sound_speed", "fluid.artificial_viscosity",
        "fluid.density_diffusion", "fluid.cfl"})
    for (const char* value : {"=nan", "=inf", "=-1e-9", "=1e10"})
      expect_refusals({{{key + value}, (": " + key + ": must be ").c_str()}});
  for (const std::string key :
       {"simulation.gravity", "domain.max", "fluid.volumes[0].box.min", "fluid.volumes[0].velocity"})
    for (const char* value : {"=[1,1,nan]", "=[1,1,-inf]", "=[1,1,1e10]"})
      expect_refusals({{{key + value}, (": " + key + ": z must be from").c_str()}});
}

TEST(Validate, RefusesValuesAtOddsWithOthers) {
  expect_refusals({
      {{"domain.max=[2,0,1]"},
       "domain.max: must be above min along y, but is 0 where min is 0; for the x-z plane"},
      {{"fluid.spacing=1.5"}, "fluid.spacing: is 1.5 m, but the domain is 1 m long along y"},
      {{"fluid.spacing=1e-8"}, "domain.max: the domain is 2 m long along x, and the limit"},
      {{"fluid.spacing=1e-4", "domain.min[0]=9e8", "domain.max[0]=900000001"}, "domain.min: must be within"},
      {{"fluid.spacing=0.5", "domain.periodic=[y]"}, "domain.periodic: the domain is 1 m long along y"},
      {{"domain.periodic=[x]", "domain.open=[x_max]"}, "domain.open: x is periodic"},
      {{"simulation.duration=1e5"}, "simulation.fps: 30 per second for 1e+05 s makes 3000000 frames"},
      {{"simulation.probe_rate=1e9", "probes=[{name='h',height_at=[1,1]}]"}, "1000000000 probe rows"},
  });
}

TEST(Validate, RefusesBadShapes) {
  expect_refusals({
      {{"fluid.volumes=[]"}, "fluid.volumes: there is no fluid"},
      {{"fluid.volumes[0].box.max[2]=0"}, "fluid.volumes[0].box.max: must be above min along z"},
      {{"fluid.volumes[0].box={min=[2,0,0],max=[3,1,1]}"}, "fluid.volumes[0].box: lies wholly outside"},
      {{"fluid.volumes[1].sphere={center=[2.4,1.4,0],radius=0.5}"},
       "fluid.volumes[1].sphere: lies wholly outside"},
      {{"colliders[0].sphere={center=[0,0,0],radius=0}"}, "colliders[0].sphere.radius: must be above 0"},
      {{"colliders[0].box={min=[0,0,0],max=[1,1,-1]}"}, "colliders[0].box.max: must be at least min along z"},
      {{"colliders[0].box={min=[0,0,0],max=[1,0,0]}"}, "colliders[0].box.max: a box may have no thickness"},
  });
}

TEST(Validate, RefusesBadProbes) {
  const std::string u = "probes[0]={name='u',velocity_at=[1,1,1]}";
  expect_refusals({
      {{u, "probes[0].velocity_at[2]=1.01"}, "probes[0].velocity_at: z is 1.01, outside the domain's 0 to 1"},
      {{u, "probes[0].name=''"}, "probes[0].name: must not be empty"},
      {{u, R"(probes[0].name="a\nb")"}, "probes[0].name: must not hold"},
      {{u, "probes[0].name=time"}, "probes[0].name: \"time\" already names"},
      {{u, "probes[1]={name='u',height_at=[1,1]}"}, "probes[1].name: \"u\" already names"},
      {{u, "probes[1]={name='u_y',height_at=[1,1]}"}, "probes[1].name: \"u_y\" already names"},
      {{u, "probes[1]={name='h',height_at=[-1,1]}"}, "probes[1].height_at: x is -1"},
  });
}

TEST(Validate, AcceptsTheEdgeCases) {
  for (const Overrides& overrides : std::initializer_list<Overrides>{
           {"simulation.duration=0"},
           {"simulation.duration=1e5", "output.formats=[]"},
           {"domain.min[1]=0.2", "domain.max[1]=0.3"},
           {"fluid.sound_speed=1", "fluid.volumes[0].velocity=[5,0,0]"},
           {"fluid.volumes[1].sphere={center=[2.4,1,0],radius=0.5}"},
           {"colliders[0].box={min=[5,5,5],max=[6,6,5]}"},
           {"simulation.dimensions=2", "domain.max[1]=0", "domain.periodic=[y]", "domain.open=[y_min]",
            "colliders[0].box={min=[1,0,0],max=[1,0,1]}", "probes[0]={name='p',pressure_at=[2,7,0]}"},
       })
    EXPECT_NO_THROW(parse_scene(small_scene, "", overrides)) << overrides.back();
}

TEST(Validate, ChecksScenesMadeInCode) {
  Scene scene = parse_scene(small_scene).scene;
  scene.colliders.assign(max_scene_objects, {Sphere{{}, 1}});
  EXPECT_NO_THROW(validate(scene));
  scene.colliders.push_back(scene.colliders.back());
  EXPECT_EQ(message_of<SceneError>([&] { validate(scene); }),
            "colliders: there are 257, and the limit is 256");
  scene.simulation.dimensions = 1;
  EXPECT_EQ(message_of<SceneError>([&] { validate(scene); }),
            "simulation.dimensions: must be 2 or 3, but is 1");
}

}  // namespace
}  // namespace myriad::test
