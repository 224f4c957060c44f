#include "bench_bodies.hpp"

#include <algorithm>
#include <numeric>

#include "measure.hpp"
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

std::vector<Figure> measure_wet_bodies(const DeviceOptions& options, const Scene& crowded, unsigned repeats) {
  Scene race = crowded;
  std::get<Box>(race.fluid.volumes.at(0).shape).max[2] = 0.3;
  race.bodies.clear();
  race.simulation.body_step.reset();
  const Measurement alone = measure("", options, race, repeats);
  const Measurement both = measure("", options, crowded, repeats);
  const auto steps = static_cast<double>(both.steps);
  std::vector<Figure> figures{
      {"bodies", static_cast<double>(count_bodies(crowded)), ""},
      {"particles", static_cast<double>(both.particles), ""},
      {"steps", steps, ""},
      {"pressure iterations", static_cast<double>(both.pressure_iterations) / steps, "a step"},
      {"with the bodies", both.wall_per_simulated_second(), "s per simulated s"},
      {"the water alone", alone.wall_per_simulated_second(), "s per simulated s"}};
  for (const StageTime& stage : both.stages)
    figures.push_back({"stage " + stage.name, 1e3 * stage.seconds, "ms a step"});
  return figures;
}

// Each time runs until the GPU has finished.
std::vector<Figure> measure_live_bodies(const DeviceOptions& options, Scene race) {
  const Device device(options);
  const auto crate = [](int number) {
    const double y = 0.03 + 0.06 * (number % 10);
    return Body{"crate" + std::to_string(number), Box{{0.2, y, 0.4}, {0.24, y + 0.04, 0.44}}, 600};
  };
  constexpr int crates = 8;
  for (int number = 0; number < crates; ++number) race.bodies.push_back(crate(number));
  World world(device, race);
  const int frames = static_cast<int>(race.simulation.duration * 60);
  std::vector<double> edits;
  std::vector<double> steps;
  for (int frame = 0; frame < frames; ++frame) {
    edits.push_back(seconds_for(device, [&] {
      world.spawn(crate(frame + crates));
      world.remove(crate(frame).name);
    }));
    steps.push_back(seconds_for(device, [&] { world.advance_to((frame + 1) / 60.0); }));
  }
  const auto mean = [&](const std::vector<double>& seconds) {
    return 1e3 * std::reduce(seconds.begin(), seconds.end()) / frames;
  };
  return {{"particles", static_cast<double>(world.statistics().particles), ""},
          {"frames", static_cast<double>(frames), ""},
          {"a spawn and a remove", mean(edits), "ms"},
          {"the slowest of those", 1e3 * std::ranges::max(edits), "ms"},
          {"the rest of a frame", mean(steps), "ms"}};
}

}  // namespace myriad::app
