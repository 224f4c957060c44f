#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <iostream>

#include "commands.hpp"

namespace myriad::app {
namespace {

constexpr std::string_view demo_scene =
#include "demo_scene.inc"
    ;

/// m. The work grows as the fourth power of 1 / spacing.
double spacing_for(AdapterKind kind) {
  if (kind == AdapterKind::cpu) return 0.02;
  return kind == AdapterKind::discrete ? 0.004 : 0.0075;
}

void tell_where(const Scene& scene, const std::filesystem::path& folder) {
  const auto writes = [&](FrameFormat format) {
    return std::ranges::count(scene.output.formats, format) > 0;
  };
  const auto row = [&](const char* label, const char* name) {
    std::cout << fmt::format("{:<10}{}\n", label, (folder / name).string());
  };
  if (writes(FrameFormat::png)) row("Pictures", "frames/view_*.png");
  if (writes(FrameFormat::mp4)) row("Video", "video.mp4");
  if (writes(FrameFormat::ply)) row("Frames", "frames/fluid_*.ply");
  if (writes(FrameFormat::vtk)) row("Frames", "frames/fluid_*.vtk");
  if (!scene.probes.empty()) row("Probes", "probes.csv");
  row("Report", "report.json");
}

}  // namespace

void demo_command(const Arguments& arguments) {
  const Device device = open_device(arguments.device);
  std::vector overrides{fmt::format("fluid.spacing={}", spacing_for(device.info().kind))};
  overrides.insert(overrides.end(), arguments.overrides.begin(), arguments.overrides.end());
  const SceneFile file = parse_scene(demo_scene, "scenes/demo.toml", overrides);
  simulate(device, file, arguments);
  tell_where(file.scene, arguments.folder);
}

}  // namespace myriad::app
