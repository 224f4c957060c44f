#pragma once

#include <filesystem>

#include "io/scene/node.hpp"
#include "myriad/scene.hpp"

namespace myriad::io {

/// Checks keys and types, and leaves ranges to validate(). Throws a SceneError.
Scene read_scene(const Node& root, const std::filesystem::path& folder);

}  // namespace myriad::io
