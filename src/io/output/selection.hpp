#pragma once

#include "io/output/frame_writer.hpp"

namespace myriad::io {

/// Gives the writer those of this rank's particles that the scene's `output` selects.
void add_selected(const World& world, Matter matter, FrameWriter& frames);

}  // namespace myriad::io
