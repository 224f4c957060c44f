#include "world/layout.hpp"

#include <format>

#include "myriad/error.hpp"
#include "particles/systems.hpp"

namespace myriad::world {
namespace {

// Constants, and the staging slots that fill up when particles are read.
constexpr std::uint64_t fixed_bytes =
    gpu::StagingRing::slot_count * gpu::StagingRing::max_slot_bytes + (1U << 20);

double plain_bytes(gpu::Context& context, const Scene& scene, const particles::Model& model,
                   double available) {
  // What sinks and open sides will remove is not known, so an emitter is then held only to its first step.
  const bool drains = !scene.sinks.empty() || model.obstacles.wall_count < 2U * scene.simulation.dimensions;
  double bytes = 0;
  for (const particles::Source& source : model.sources) {
    const double duration = scene.simulation.duration;
    bytes +=
        particles::bytes_needed(context, model, source, drains ? std::min(duration, model.step) : duration);
    if (bytes <= available) continue;
    throw SceneError(
        source.key + (source.timetable.seeded > 0 ? ".count" : ".rate"),
        std::format("the plain particles need at least {} of GPU memory, and {} has {} to give{}",
                    gpu::format_bytes(bytes), context.info().name, gpu::format_bytes(available),
                    model.compact ? "" : "; simulation.precision = \"compact\" halves that"));
  }
  return bytes;
}

}  // namespace

Layout::Layout(gpu::Context& context, const Scene& scene) : gpu_bytes(fixed_bytes) {
  validate(scene);
  const auto available = [&] {
    return std::max(static_cast<double>(context.memory().available()) - static_cast<double>(gpu_bytes), 0.0);
  };
  if (has_plain_particles(scene))
    gpu_bytes += static_cast<std::uint64_t>(plain_bytes(context, scene, plain.emplace(scene), available()));
  if (has_fluid(scene)) gpu_bytes += water.emplace(context, scene, available()).gpu_bytes;
}

}  // namespace myriad::world
