#pragma once

#include "myriad/world.hpp"
#include "particles/system.hpp"

namespace myriad::particles {

/// Streams a system's living particles to the host, a block at a time and in order of birth.
/// Throws a GpuError if their number is not what the counts say.
void read_system(gpu::Context& context, const Model& model, const System& system,
                 const std::function<void(std::span<const PlainParticle>)>& receive);

}  // namespace myriad::particles
