#include "bench_cloth.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "myriad/scene_file.hpp"
#include "myriad/world.hpp"
#include "stopwatch.hpp"

namespace myriad::app {
namespace {

constexpr std::string_view drape_scene = R"toml(
[simulation]
duration = 3
fps = 60

[domain]
min = [-6, -6, 0]
max = [6, 6, 3]

[[cloths]]
name = "cover"
sheet = { corner = [-3.8, -4.1, 2.3], u = [8, 0, 0], v = [0, 8, 0], spacing = 0.008 }
areal_density = 0.15
)toml";

// Strain and stages are sampled once in so many frames.
constexpr int frames_per_sample = 10;

// A lumpy dome of 40,000 triangles, 2.2 m high.
Mesh boulder() {
  constexpr std::uint32_t rings = 100;
  constexpr std::uint32_t spokes = 200;
  auto data = std::make_shared<MeshData>();
  for (std::uint32_t ring = 0; ring <= rings; ++ring) {
    for (std::uint32_t spoke = 0; spoke < spokes; ++spoke) {
      const double down = 0.01 + 0.8 * std::numbers::pi * ring / rings;
      const double round = 2 * std::numbers::pi * spoke / spokes;
      const double radius = 1.2 + 0.12 * std::sin(down) * std::sin(4 * down) * std::cos(5 * round);
      data->vertices.push_back({radius * std::sin(down) * std::cos(round),
                                radius * std::sin(down) * std::sin(round), 1 + radius * std::cos(down)});
      if (ring == rings) continue;
      const std::uint32_t here = ring * spokes + spoke;
      const std::uint32_t next = ring * spokes + (spoke + 1) % spokes;
      data->triangles.insert(data->triangles.end(),
                             {{here, here + spokes, next}, {next, here + spokes, next + spokes}});
    }
  }
  return {data};
}

// Of the edges, whether stretched or squeezed.
double mean_strain(const SurfaceState& start, const SurfaceState& now) {
  const auto length = [](const SurfaceState& surface, std::uint32_t from, std::uint32_t to) {
    const Vec3& a = surface.positions[from];
    const Vec3& b = surface.positions[to];
    return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
  };
  double sum = 0;
  for (const auto& [a, b, c] : start.triangles)
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
      sum += std::abs(length(now, from, to) / length(start, from, to) - 1);
  return sum / static_cast<double>(3 * start.triangles.size());
}

}  // namespace

std::vector<Figure> measure_cloth(const DeviceOptions& options, bool is_huge,
                                  std::span<const std::string> overrides) {
  const Device device(options);
  std::vector<std::string> settings;
  if (is_huge) settings = {"cloths[0].sheet.spacing=0.00253", "simulation.duration=0.34"};
  if (device.info().kind == AdapterKind::cpu) settings.emplace_back("cloths[0].sheet.spacing=0.2");
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  Scene scene = parse_scene(drape_scene, "drape.toml", settings).scene;
  scene.colliders.push_back({boulder()});

  std::unique_ptr<World> world;
  const double startup = seconds_for(device, [&] {
    world = std::make_unique<World>(device, scene);
    world->advance_to(1, 1);
  });
  const SurfaceState start = world->read_surfaces().front();
  const int frames = std::max(static_cast<int>(scene.simulation.duration * scene.simulation.fps), 1);
  double total = 0;
  double slowest = 0;
  double strain = 0;
  int samples = 0;
  std::vector<StageTime> stages;
  for (int frame = 1; frame <= frames; ++frame) {
    const bool is_sampled = (frames - frame) % frames_per_sample == 0;
    const double seconds = seconds_for(device, [&] {
      if (is_sampled) {
        const std::vector<StageTime> sample = world->profile(1);
        stages.resize(sample.size());
        for (std::size_t index = 0; index < sample.size(); ++index)
          stages[index] = {sample[index].name, stages[index].seconds + sample[index].seconds};
        ++samples;
      }
      world->advance_to(std::max(frame / scene.simulation.fps, world->time()));
    });
    total += seconds;
    slowest = std::max(slowest, seconds);
    if (is_sampled) strain = std::max(strain, mean_strain(start, world->read_surfaces().front()));
  }

  const auto vertices = static_cast<double>(start.positions.size());
  const double steps_per_frame = static_cast<double>(world->steps()) / frames;
  std::vector<Figure> figures{
      {"vertices", vertices, ""},
      {"frames", static_cast<double>(frames), ""},
      {"mean frame", 1e3 * total / frames, "ms"},
      {"slowest frame", 1e3 * slowest, "ms"},
      {"mean strain, at its highest", 100 * strain, "%"},
      {"steps", steps_per_frame, "a frame"},
      {"GPU memory", static_cast<double>(device.memory().peak_bytes) / vertices, "bytes a vertex"},
      {"start-up to the first step", startup, "s"}};
  for (const StageTime& stage : stages)
    figures.push_back({"stage " + stage.name, 1e3 * stage.seconds / samples * steps_per_frame, "ms a frame"});
  return figures;
}

}  // namespace myriad::app
