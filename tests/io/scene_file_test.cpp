#include "myriad/scene_file.hpp"

#include "support.hpp"

namespace myriad::test {
namespace {

constexpr const char* every_key = R"(
[simulation]
duration = 2
fps = 50
probe_rate = 1_000
gravity = [1, 2, -3.5]
dimensions = 3.0
precision = "f32"
sleep = false
seed = 9007199254740993
[domain]
min = [-1, -2, -3]
max = [1, 2, 3]
boundary = "open"
periodic = ["y"]
open = ["x_min", "z_max"]
no_slip = true
[fluid]
spacing = 0.1
density = 800
viscosity = 1e-3
smoothing = 1.5
sound_speed = 40
artificial_viscosity = 0.02
density_diffusion = 0.2
cfl = 0.5
[[fluid.volumes]]
sphere = { center = [0, 1, 2], radius = 0.5 }
velocity = [4, 5, 6]
[[colliders]]
name = "plate"
box = { min = [0, 0, 1], max = [1, 2, 1] }
[[probes]]
name = "p"
pressure_at = [1, 2, 3]
[[probes]]
name = "u"
velocity_at = [0, 1, 0]
[[probes]]
name = "h"
height_at = [0.5, 1.5]
[output]
formats = ["png", "vtk"]
ids = true
)";

using SceneFiles = InFolder;

TEST_F(SceneFiles, GiveEveryKeyToItsMember) {
  const Scene scene = parse_scene(every_key).scene;
  const Simulation& simulation = scene.simulation;
  const Domain& domain = scene.domain;
  const Fluid& fluid = scene.fluid;
  EXPECT_EQ((Vec3{simulation.duration, simulation.fps, simulation.probe_rate.value_or(0)}),
            (Vec3{2, 50, 1000}));
  EXPECT_EQ(simulation.gravity, (Vec3{1, 2, -3.5}));
  EXPECT_EQ(simulation.seed, 9'007'199'254'740'993U);
  EXPECT_EQ((std::array{domain.min, domain.max}), (std::array{Vec3{-1, -2, -3}, Vec3{1, 2, 3}}));
  EXPECT_EQ(domain.boundary, Boundary::open);
  EXPECT_EQ(domain.periodic, (std::array{false, true, false}));
  EXPECT_EQ(domain.open_min, (std::array{true, false, false}));
  EXPECT_EQ(domain.open_max, (std::array{false, false, true}));
  EXPECT_TRUE(domain.no_slip);
  EXPECT_EQ((std::array{fluid.spacing, fluid.density, fluid.viscosity, fluid.smoothing,
                        fluid.sound_speed.value_or(0), fluid.artificial_viscosity, fluid.density_diffusion,
                        fluid.cfl.value_or(0)}),
            (std::array{0.1, 800.0, 1e-3, 1.5, 40.0, 0.02, 0.2, 0.5}));
  EXPECT_EQ(std::get<Sphere>(fluid.volumes.at(0).shape).center, (Vec3{0, 1, 2}));
  EXPECT_EQ(std::get<Sphere>(fluid.volumes.at(0).shape).radius, 0.5);
  EXPECT_EQ(fluid.volumes.at(0).velocity, (Vec3{4, 5, 6}));
  EXPECT_EQ(scene.colliders.at(0).name, "plate");
  EXPECT_EQ(std::get<Box>(scene.colliders.at(0).shape).max, (Vec3{1, 2, 1}));
  EXPECT_EQ(std::get<PressureAt>(scene.probes.at(0).measures).point, (Vec3{1, 2, 3}));
  EXPECT_EQ(std::get<VelocityAt>(scene.probes.at(1).measures).point, (Vec3{0, 1, 0}));
  EXPECT_EQ(std::get<HeightAt>(scene.probes.at(2).measures).y, 1.5);
  EXPECT_EQ(scene.output.formats, (std::vector{FrameFormat::png, FrameFormat::vtk}));
  EXPECT_TRUE(scene.output.ids);
}

TEST_F(SceneFiles, DefaultToPlyWithoutIds) {
  const Scene scene = parse_scene(small_scene).scene;
  EXPECT_EQ(scene.output.formats, std::vector{FrameFormat::ply});
  EXPECT_FALSE(scene.output.ids);
  EXPECT_FALSE(scene.fluid.sound_speed.has_value());
}

TEST_F(SceneFiles, MayComeFromWindows) {
  std::string text = "\xEF\xBB\xBF";
  for (const char c : std::string(small_scene)) text += c == '\n' ? std::string("\r\n") : std::string(1, c);
  write("a.toml", text);
  const SceneFile file = load_scene(folder / "a.toml");
  EXPECT_EQ(file.scene.fluid.spacing, 0.1);
  EXPECT_TRUE(
      file.locate(SceneError("fluid.spacing", "too fine")).ends_with("a.toml:9: fluid.spacing: too fine"));
}

TEST_F(SceneFiles, ThatCannotBeReadSayWhy) {
  write("large.toml", small_scene + std::string(max_scene_file_bytes, '\n'));
  EXPECT_TRUE(holds(message_of([&] { load_scene(folder / "large.toml"); }), "at most 1048576 bytes"));
  EXPECT_TRUE(
      holds(message_of([&] { load_scene(folder / "no.toml"); }), "no.toml: cannot be read: No such file"));
  EXPECT_TRUE(holds(message_of([&] { load_scene(folder); }), "Is a directory"));
}

TEST_F(SceneFiles, ThatShipAreValid) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(MYRIAD_SCENES)) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_NO_THROW(load_scene(entry.path())) << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace myriad::test
