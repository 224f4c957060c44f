#include "bench_bodies.hpp"

#include <algorithm>
#include <numeric>

#include "myriad/scene_file.hpp"
#include "myriad/world.hpp"
#include "stopwatch.hpp"
#include "tower_scene.hpp"

namespace myriad::app {

std::vector<Figure> measure_bodies(const DeviceOptions& options, bool is_huge,
                                   std::span<const std::string> overrides) {
  const Device device(options);
  std::vector<std::string> settings;
  if (is_huge) settings = {"bodies[0].repeat.count=[100, 100, 100]"};
  settings.insert(settings.end(), overrides.begin(), overrides.end());
  const Scene scene = parse_scene(tower_scene, "tower.toml", settings).scene;

  std::unique_ptr<World> world;
  const double startup = seconds_for(device, [&] {
    world = std::make_unique<World>(device, scene);
    world->advance_to(1 / scene.simulation.fps);
  });
  const int frames = std::max(static_cast<int>(scene.simulation.duration * scene.simulation.fps), 2);
  std::vector<double> seconds;
  for (int frame = 2; frame <= frames; ++frame)
    seconds.push_back(seconds_for(device, [&] { world->advance_to(frame / scene.simulation.fps); }));
  const std::vector<Contact> contacts = world->contacts();
  double overlap = 0;
  for (const Contact& contact : contacts) overlap = std::max(overlap, -contact.gap);

  const auto bodies = static_cast<double>(count_bodies(scene));
  std::vector<Figure> figures{
      {"bodies", bodies, ""},
      {"frames", static_cast<double>(frames), ""},
      {"mean frame", 1e3 * std::reduce(seconds.begin(), seconds.end()) / (frames - 1), "ms"},
      {"slowest frame", 1e3 * std::ranges::max(seconds), "ms"},
      {"contact points at the end", static_cast<double>(contacts.size()), ""},
      {"deepest overlap at the end", 1e3 * overlap, "mm"},
      {"GPU memory", static_cast<double>(device.memory().peak_bytes) / bodies, "bytes a body"},
      {"start-up to the first frame", startup, "s"}};
  for (const StageTime& stage : world->profile(5))
    figures.push_back({"stage " + stage.name, 1e3 * stage.seconds, "ms a step"});
  return figures;
}

}  // namespace myriad::app
