#pragma once

#include <filesystem>
#include <string_view>

#include "myriad/scene.hpp"

namespace myriad::io {

/// As PLY or VTK, with the surface's name in the header.
void write_surface(const std::filesystem::path& path, FrameFormat format, const SurfaceState& surface,
                   bool double_positions);

/// Whether write_surface wrote the file, for a surface of that name.
bool holds_surface(const std::filesystem::path& path, std::string_view name);

}  // namespace myriad::io
