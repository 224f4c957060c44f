#include "platform/linux/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace myriad::platform {

std::uint64_t cgroup_memory_limit(std::istream& memberships, const std::filesystem::path& mount) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  std::string number;
  std::string controllers;
  std::string group;
  while (std::getline(memberships, number, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    if (!controllers.empty() && controllers.find("memory") == std::string::npos) continue;
    // A container sees its own group as the top, under whatever name.
    for (std::filesystem::path path = std::filesystem::path(group).relative_path();;
         path = path.parent_path()) {
      for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
        std::ifstream file(mount / controllers / path / name);
        if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
      }
      if (path.empty()) break;
    }
  }
  return least;
}

}  // namespace myriad::platform
