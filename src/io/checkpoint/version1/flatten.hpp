#pragma once

#include <assimp/scene.h>

#include "myriad/shape.hpp"

namespace myriad::io::version1 {

/// The triangles of every node as one mesh, not yet welded. Throws an InputError with the cause.
MeshData flatten(const aiScene& scene, const aiAnimation* animation);

}  // namespace myriad::io::version1
