#pragma once

#include "io/output/frame_writer.hpp"

namespace myriad::io {

/// Gives the writer those of this rank's particles that the scene's `output` selects. The writer must be
/// drained before the world ends.
void add_selected(const World& world, Matter matter, FrameWriter& frames);

/// Hands over the same particles, a block at a time. They are fluid, plain or whitewater.
template <class Particle>
void read_selected(const World& world, const std::function<void(std::span<const Particle>)>& receive);
/// How many those are. A frame need not fit in memory, so this may have to read them too.
template <class Particle>
std::uint64_t count_selected(const World& world);

}  // namespace myriad::io
