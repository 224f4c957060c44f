#pragma once

#include "myriad/shape.hpp"

namespace myriad::io {

/// Joins vertices that lie within a millionth of the mesh's diagonal and move alike. Then removes the
/// triangles that have no area, whose number it returns, and the vertices that no triangle has. The rest keep
/// their order.
std::size_t weld(MeshData& mesh);

}  // namespace myriad::io
