#pragma once

#include <map>
#include <string>

#include "myriad/scene.hpp"

namespace myriad::io {

/// Values in words, by their full keys.
using SceneValues = std::map<std::string, std::string>;

/// Every value that a resumed run must keep, as the key table says. Checkpoints store these words, so their
/// spelling must not change. Keys at their default are left out, so that a new key changes nothing here.
SceneValues scene_values(const Scene& scene);
/// Those of them that stand for the data of the mesh in a table, such as "colliders[0]".
SceneValues mesh_values(const std::string& table, const MeshData& data);

}  // namespace myriad::io
