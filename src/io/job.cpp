#include "io/job.hpp"

#include <format>

#include "io/checkpoint/scene_values.hpp"
#include "myriad/error.hpp"

namespace myriad::io {

void require_one_job(const ranks::Team& team, const Scene& scene, const RunOptions& options) {
  if (!team.is_spread()) return;
  std::string job = std::format("{} {} {} {} {}", scene.simulation.duration,
                                options.last_step.value_or(World::no_step_limit), options.checkpoints,
                                options.picture.width, options.picture.height);
  for (const auto& [key, value] : scene_values(scene)) job += std::format("\n{}={}", key, value);
  const std::vector<std::size_t> digests = team.each(std::hash<std::string>()(job));
  const auto last_alike = std::ranges::adjacent_find(digests, std::not_equal_to());
  if (last_alike != digests.end()) {
    throw InputError(
        std::format("rank {} has another scene, or other options, than rank 0; all must read the same files",
                    last_alike - digests.begin() + 1));
  }
}

}  // namespace myriad::io
