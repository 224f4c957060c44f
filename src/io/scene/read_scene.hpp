#pragma once

#include "io/scene/read_shape.hpp"

namespace myriad::io {

/// Checks keys and types, and leaves ranges to validate(). Throws a SceneError.
Scene read_scene(const Node& root, Reading& reading);

}  // namespace myriad::io
