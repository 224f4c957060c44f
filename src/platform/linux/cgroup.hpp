#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>

namespace myriad::platform {

/// The least limit on memory of a process's control groups and their ancestors, in version 1 or 2, or else
/// the largest number. `memberships` is as /proc/self/cgroup, and `mount` as /sys/fs/cgroup.
std::uint64_t cgroup_memory_limit(std::istream& memberships, const std::filesystem::path& mount);

}  // namespace myriad::platform
