#include "io/run/job.hpp"

#include <fmt/format.h>

#include "io/checkpoint/scene_values.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

void require_one_job(const ranks::Communicator& communicator, const Scene& scene, const RunOptions& options) {
  if (!communicator.is_spread()) return;
  std::string job = fmt::format("{} {} {} {} {}", scene.simulation.duration,
                                options.last_step.value_or(World::no_step_limit), options.checkpoints,
                                options.picture.width, options.picture.height);
  for (const auto& [key, value] : scene_values(scene)) job += fmt::format("\n{}={}", key, value);
  const std::vector<std::size_t> digests = communicator.all_gather(std::hash<std::string>()(job));
  const auto last_alike = std::ranges::adjacent_find(digests, std::not_equal_to());
  if (last_alike != digests.end()) {
    throw InputError(
        fmt::format("rank {} has another scene, or other options, than rank 0; all must read the same files",
                    last_alike - digests.begin() + 1));
  }
}

}  // namespace myriad::io
