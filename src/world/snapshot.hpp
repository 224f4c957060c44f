#pragma once
// A world as the records that checkpoints hold.

#include "myriad/export.hpp"
#include "myriad/world.hpp"
#include "ranks/communicator.hpp"
#include "system/clock.hpp"
#include "system/records.hpp"

namespace myriad::world {

MYRIAD_INTERNAL_API const ranks::Communicator& communicator_of(const World& world);

/// Each rank gives its own particles, and rank 0 the rest. None waits for another.
MYRIAD_INTERNAL_API void save_world(const World& world, const system::RecordSink& sink);
/// The scene must be the one that was saved, but for its duration.
MYRIAD_INTERNAL_API World load_world(const Device& device, Scene scene, const system::RecordSource& source);
system::Clock load_clock(const system::RecordSource& source);

}  // namespace myriad::world
