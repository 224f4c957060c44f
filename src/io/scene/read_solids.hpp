#pragma once

#include "io/scene/read_shape.hpp"

namespace myriad::io {

/// Reads [[colliders]], [[bodies]], [[cloths]] and [[soft_bodies]].
void read_solids(const Field& top, Reading& reading, Scene& scene);

}  // namespace myriad::io
