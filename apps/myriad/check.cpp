#include <cmath>
#include <format>
#include <iostream>

#include "commands.hpp"
#include "myriad/world.hpp"
#include "units.hpp"

namespace myriad::app {

void check_command(const Arguments& arguments) {
  const SceneFile file = load_scene(arguments.scene, arguments.overrides);
  const Device device = open_device(arguments.device);
  Estimate size;
  try {
    size = estimate(device, file.scene);
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
  const double duration = file.scene.simulation.duration;
  const auto row = [](const char* label, const auto& value) {
    std::cout << std::format("{:<13}{}\n", label, value);
  };
  row("adapter", device.info().name);
  row("particles", size.particles);
  row("emitters", file.scene.emitters.size());
  row("sinks", file.scene.sinks.size());
  row("colliders", file.scene.colliders.size());
  row("probes", file.scene.probes.size());
  row("chunks", size.chunks);
  row("GPU memory", format_size(size.gpu_bytes));
  row("paged out", format_size(size.host_bytes));
  if (has_fluid(file.scene)) row("sound speed", std::format("{:.4g} m/s", size.sound_speed));
  row("time step", std::format("{:.4g} s", size.time_step));
  row("steps", std::format("about {:.0f} for {} s", std::ceil(duration / size.time_step), duration));
}

}  // namespace myriad::app
