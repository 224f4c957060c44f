#pragma once

#include "myriad/solids.hpp"

namespace myriad::geometry {

/// Gives a welded surface the vertices, triangles and UVs of its mesh's file.
void lay_out(SurfaceState& surface, const FileLayout& layout);
/// Likewise, if the shape is a file's mesh. In two dimensions a surface is a section of that, and stays as it
/// is.
void lay_out_as_file(SurfaceState& surface, const Shape& shape, int dimensions);

}  // namespace myriad::geometry
