#pragma once

#include "io/scene/read_shape.hpp"

namespace myriad::io {

/// Reads [[particles]], [[emitters]] and [[sinks]].
void read_sources_and_sinks(const Field& top, Reading& reading, Scene& scene);

}  // namespace myriad::io
