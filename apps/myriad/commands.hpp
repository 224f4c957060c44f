#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device_arguments.hpp"
#include "mpi/timeouts.hpp"
#include "myriad/plot.hpp"
#include "myriad/scene_file.hpp"

namespace myriad::app {

struct BenchArguments {
  std::vector<std::string> cases;
  unsigned repeats = 3;
  std::string json;
  std::string pictures;
};

/// What the command line said. Each command reads the part that it offers.
struct Arguments {
  std::string scene;
  std::vector<std::string> overrides;
  std::string folder;
  bool overwrite = false;
  bool resume = false;
  bool no_checkpoints = false;
  bool paused = false;
  double checkpoint_seconds = 600;
  mpi::Timeouts timeouts;
  std::optional<std::uint64_t> last_step;
  std::vector<std::uint64_t> frames;
  DeviceArguments device;
  BenchArguments bench;
  PlotOptions plot;
};

void info_command();
void check_command(const Arguments& arguments);
void run_command(const Arguments& arguments);
void view_command(const Arguments& arguments);
void mesh_command(const Arguments& arguments);
void demo_command(const Arguments& arguments);
void bench_command(const Arguments& arguments);

/// The scene that the arguments name, with notices about its meshes on stderr.
SceneFile open_scene(const Arguments& arguments);

/// The signal that stopped a run, or 0.
int stopping_signal();

/// Runs the scene, with progress and a summary on stderr.
void simulate(const Device& device, const SceneFile& file, const Arguments& arguments);

}  // namespace myriad::app
