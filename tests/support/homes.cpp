#include "support/homes.hpp"

#include <filesystem>
#include <random>

#include "myriad/checkpoint.hpp"
#include "myriad/error.hpp"
#include "world/snapshot.hpp"

namespace myriad::test {

World reloaded(const World& world, const Device& device) {
  const ranks::Team& team = world::team_of(world);
  const auto path = std::filesystem::temp_directory_path() /
                    ("myriad-" + std::to_string(team.leaders(std::random_device()())));
  save_checkpoint(world, path);
  World loaded = load_checkpoint(device, world.scene(), path);
  team.meet();
  std::filesystem::remove(path);
  return loaded;
}

DeviceOptions least_memory_for(const Scene& scene) {
  for (std::uint64_t bytes = 500'000;; bytes += bytes / 25) {
    try {
      estimate(Device({.max_memory_bytes = bytes}), scene);
      return {.max_memory_bytes = bytes};
    } catch (const InputError&) {
      if (bytes > 20'000'000) throw;
    }
  }
}

}  // namespace myriad::test
