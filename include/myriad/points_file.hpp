#pragma once

// Particles in PLY and legacy VTK. Part of the library myriad::io.

#include <filesystem>

#include "myriad/export.hpp"
#include "myriad/points.hpp"

namespace myriad {

inline constexpr std::uint64_t max_points_file_bytes = std::uint64_t{1} << 32;

/// The file's points, with their velocities and pressures if it has any. Throws an InputError that names the
/// file and the cause.
MYRIAD_IO_API Points load_points(const std::filesystem::path& path);

}  // namespace myriad
