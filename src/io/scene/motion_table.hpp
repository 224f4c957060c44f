#pragma once

#include <filesystem>
#include <vector>

#include "myriad/solids.hpp"

namespace myriad::io {

inline constexpr std::size_t max_motion_table_bytes = std::size_t{64} << 20;

/// Throws an InputError that gives the file, line and cause.
std::vector<Keyframe> load_motion_table(const std::filesystem::path& path);

}  // namespace myriad::io
