#include "support/homes.hpp"

#include <filesystem>
#include <random>

#include "myriad/checkpoint.hpp"
#include "myriad/error.hpp"
#include "world/snapshot.hpp"

namespace myriad::test {

World reloaded(const World& world, const Device& device, const std::optional<Scene>& scene) {
  const ranks::Communicator& communicator = world::communicator_of(world);
  const auto path = std::filesystem::temp_directory_path() /
                    ("myriad-" + std::to_string(communicator.broadcast(std::random_device()())));
  save_checkpoint(world, path);
  const auto remove = [](const std::filesystem::path* saved) { std::filesystem::remove(*saved); };
  const std::unique_ptr<const std::filesystem::path, decltype(remove)> removal(&path, remove);
  World loaded = load_checkpoint(device, scene.value_or(world.scene()), path);
  communicator.barrier();
  return loaded;
}

DeviceOptions least_memory_for(const Scene& scene, const std::shared_ptr<Ranks>& ranks) {
  std::uint64_t refused = 480'000;
  for (std::uint64_t parts = 25;;) {
    const DeviceOptions options{.ranks = ranks, .max_allocated_bytes = refused + refused / parts};
    try {
      if (estimate(Device(options), scene).host_bytes > 0 || parts > 25) return options;
      parts = 400;  // Beside large solids, one step had room for all the particles
    } catch (const InputError&) {
      refused += refused / parts;
      if (refused > 20'000'000) throw;
    }
  }
}

}  // namespace myriad::test
