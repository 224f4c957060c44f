#include "module.hpp"

#include <fmt/format.h>
#include <filesystem>

#include "myriad/error.hpp"
#include "platform/process.hpp"

namespace myriad::app {

void* load_entry(const Module& module) {
  namespace fs = std::filesystem;
  const fs::path path = platform::program_path().parent_path().parent_path() / module.folder /
                        platform::library_name(module.stem);
  if (!fs::exists(path))
    throw InputError(
        fmt::format("this build has no {}, which needs {}; {}", module.name, module.needs, module.advice));
  try {
    return platform::load_function(path, module.entry);
  } catch (const Error& error) {
    throw Error(fmt::format("cannot load the {}: {}; {}", module.name, error.what(), module.advice));
  }
}

}  // namespace myriad::app
