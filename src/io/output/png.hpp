#pragma once

#include <filesystem>

#include "myriad/renderer.hpp"

namespace myriad::io {

void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace myriad::io
