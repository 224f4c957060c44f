#include "cpu_driver.hpp"

#include <cstdlib>
#include <filesystem>

namespace myriad::app {

void offer_cpu_driver() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path();
  for (const fs::path& manifest : {prefix / "share/myriad/lavapipe.json", fs::path(MYRIAD_CPU_DRIVER)}) {
    if (!fs::exists(manifest, ignored)) continue;
    setenv("VK_ADD_DRIVER_FILES", manifest.c_str(), 0);
    return;
  }
}

}  // namespace myriad::app
