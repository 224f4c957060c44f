#pragma once

// Part of the library myriad::io.

#include <filesystem>

#include "myriad/export.hpp"
#include "myriad/renderer.hpp"

namespace myriad {

/// Throws an OutputError if it cannot. The file is never left short.
MYRIAD_IO_API void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace myriad
