#include <format>
#include <iostream>

#include "commands.hpp"
#include "myriad/run.hpp"
#include "progress_display.hpp"
#include "units.hpp"

namespace myriad::app {

void simulate(const Device& device, const SceneFile& file, const Arguments& arguments) {
  RunReport report;
  try {
    ProgressDisplay display;
    report = run(device, file.scene,
                 {.folder = arguments.folder,
                  .overwrite = arguments.overwrite,
                  .last_step = arguments.last_step,
                  .on_progress = [&](const Progress& progress) { display.show(progress); }});
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
  std::cerr << std::format(
      "{} at {:.6g} s, step {}, with {} particles; stepping took {}. The output is in {}\n",
      report.finished ? "Finished" : "Stopped", report.simulated_seconds, format_count(report.steps),
      format_count(report.statistics.particles), format_duration(report.statistics.wall_seconds),
      arguments.folder);
}

void run_command(const Arguments& arguments) {
  const SceneFile file = load_scene(arguments.scene, arguments.overrides);
  simulate(open_device(arguments.device), file, arguments);
}

}  // namespace myriad::app
