#pragma once

#include "myriad/shape.hpp"

namespace myriad::io {

/// Takes out and returns the triangles that have no area, to the precision of a file's floats.
std::vector<Triangle> take_slivers(MeshData& mesh);

/// A sliver whose three vertices lie in a line joined one long edge to two short ones. Splits the triangles
/// on each such long edge, so that the mesh has no crack.
void close_cracks(MeshData& mesh, const std::vector<Triangle>& slivers);

}  // namespace myriad::io
