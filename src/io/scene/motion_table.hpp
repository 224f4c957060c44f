#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "myriad/solids.hpp"

namespace myriad::io {

inline constexpr std::size_t max_motion_table_bytes = std::size_t{64} << 20;

/// Any `headings` name the first columns, in place of a header. Throws an InputError that gives the file,
/// line and cause.
std::vector<Keyframe> load_motion_table(const std::filesystem::path& path,
                                        const std::vector<std::string>& headings = {});

}  // namespace myriad::io
