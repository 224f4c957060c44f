#pragma once

#include <assimp/scene.h>

#include "myriad/mesh_file.hpp"

namespace myriad::io {

/// The triangles of every node as one mesh, not yet welded. Throws an InputError with the cause.
MeshData flatten(const aiScene& scene, const AnimationChoice& choice);

}  // namespace myriad::io
