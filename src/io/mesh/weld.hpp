#pragma once

#include "myriad/shape.hpp"

namespace myriad::io {

/// Where vertices lie within a millionth of the mesh's diagonal and move alike, gives the triangles the first
/// of them. Returns that one for each vertex.
std::vector<std::uint32_t> join_twins(MeshData& mesh);

/// The rest keep their order. Returns the new index of each vertex, or for a removed one that of the last one
/// kept.
std::vector<std::uint32_t> remove_unused_vertices(MeshData& mesh);

}  // namespace myriad::io
