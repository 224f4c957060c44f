#pragma once
// Moving a world from one device to another.

#include "myriad/world.hpp"

namespace myriad::test {

/// Through a checkpoint, which is opened with the world's own scene unless one is given.
World reloaded(const World& world, const Device& device, const std::optional<Scene>& scene = {});

/// To within 4%, or closer where that would leave nothing to page. Ranks need more, for their halos, and
/// all of them must ask.
DeviceOptions least_memory_for(const Scene& scene, const std::shared_ptr<Ranks>& ranks = nullptr);

}  // namespace myriad::test
