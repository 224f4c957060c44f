#include "cpu_driver.hpp"

#include <filesystem>

#include "platform/process.hpp"

namespace myriad::app {

void offer_cpu_driver() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path prefix = platform::program_path().parent_path().parent_path();
  for (const fs::path& manifest : {prefix / "share/myriad/lavapipe.json", fs::path(MYRIAD_CPU_DRIVER)}) {
    if (!fs::exists(manifest, ignored)) continue;
    platform::set_default_variable("VK_ADD_DRIVER_FILES", manifest.string());
    return;
  }
}

}  // namespace myriad::app
