#include "module.hpp"

#include <dlfcn.h>

#include <fmt/format.h>
#include <filesystem>

#include "myriad/error.hpp"

namespace myriad::app {

void* load_entry(const Module& module) {
  namespace fs = std::filesystem;
  const fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / module.path;
  if (!fs::exists(path))
    throw InputError(
        fmt::format("this build has no {}, which needs {}; {}", module.name, module.needs, module.advice));
  void* library = dlopen(path.c_str(), RTLD_NOW);
  void* entry = library != nullptr ? dlsym(library, module.entry) : nullptr;
  if (entry == nullptr)
    throw Error(fmt::format("cannot load the {}: {}; {}", module.name, dlerror(), module.advice));
  return entry;
}

}  // namespace myriad::app
