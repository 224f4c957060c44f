#include <filesystem>

#include "commands.hpp"
#include "module.hpp"
#include "viewer/entry.hpp"

namespace myriad::app {
namespace {

decltype(&myriad_view) load_viewer() {
  return reinterpret_cast<decltype(&myriad_view)>(
      load_entry({.folder = "lib/myriad",
                  .stem = "myriad_viewer",
                  .entry = "myriad_view",
                  .name = "viewer",
                  .needs = "GLFW and Dear ImGui",
                  .advice = "for pictures, use myriad run with --set 'output.formats=[png]'"}));
}

}  // namespace

void view_command(const Arguments& arguments) {
  const SceneFile file = open_scene(arguments);
  try {
    load_viewer()({.title = "Myriad: " + std::filesystem::path(arguments.scene).filename().string(),
                   .scene = file.scene,
                   .paused = arguments.paused,
                   .open_device = [&] { return open_device(arguments.device); }});
  } catch (const SceneError& error) {
    throw InputError(file.locate(error));
  }
}

}  // namespace myriad::app
