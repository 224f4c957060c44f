#pragma once
// Each reader throws an InputError, which leaves it to the caller to name the file.

#include <string_view>

#include "myriad/height_map.hpp"

namespace myriad::io {

HeightMap read_esri_grid(std::string_view text);
HeightMap read_png_heights(std::string_view bytes, const Box& box);

/// Throws unless a map may have this size.
void require_map_size(double columns, double rows);

}  // namespace myriad::io
