#pragma once

#include "io/scene/reading.hpp"

namespace myriad::io {

/// Fills in `reading.scene`. It checks keys and types, and leaves ranges to validate(). Throws a SceneError.
void read_scene(const Node& root, Reading& reading);

}  // namespace myriad::io
