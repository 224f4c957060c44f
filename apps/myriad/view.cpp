#include <dlfcn.h>

#include <filesystem>
#include <format>

#include "commands.hpp"
#include "viewer/entry.hpp"

namespace myriad::app {
namespace {

decltype(&myriad_view) load_viewer() {
  namespace fs = std::filesystem;
  constexpr std::string_view instead = "for pictures, use myriad run with --set 'output.formats=[png]'";
  const fs::path module =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib/myriad/libmyriad_viewer.so";
  if (!fs::exists(module))
    throw InputError(std::format("this build has no viewer, which needs GLFW and Dear ImGui; {}", instead));
  void* library = dlopen(module.c_str(), RTLD_NOW);
  void* entry = library != nullptr ? dlsym(library, "myriad_view") : nullptr;
  if (entry == nullptr) throw Error(std::format("cannot load the viewer: {}; {}", dlerror(), instead));
  return reinterpret_cast<decltype(&myriad_view)>(entry);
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
