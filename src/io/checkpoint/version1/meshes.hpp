#pragma once
// Checkpoints of version 1 hold digests of meshes, and the states of nodes, as Assimp read them: rounded to
// floats in its own way, in another order, and for some files wrongly. Such a run goes on with the meshes
// that it had.

#include <functional>

#include "myriad/shape.hpp"

namespace myriad::io::version1 {

/// The first way of reading the file, with no animation or with one of them, that `is_wanted`. Null if there
/// is none.
std::shared_ptr<const MeshData> find_reading(
    const std::string& file, const std::function<bool(const std::shared_ptr<const MeshData>&)>& is_wanted);

}  // namespace myriad::io::version1
