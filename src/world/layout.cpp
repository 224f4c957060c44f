#include "world/layout.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "myriad/error.hpp"
#include "particles/systems.hpp"
#include "world/picture_room.hpp"

namespace myriad::world {
namespace {

// Constants and counters, staging, a histogram and probes.
double fixed_bytes(gpu::Context& context, const Scene& scene) {
  const gpu::Queue& queue = context.queue();
  const auto heights = std::ranges::count_if(
      scene.probes, [](const Probe& probe) { return std::holds_alternative<HeightAt>(probe.measures); });
  const double height = scene.domain.max[2] - scene.domain.min[2];
  const double samples = heights == 0 ? 0 : std::min(2 * height / scene.fluid.spacing + 1, 4096.0);
  return static_cast<double>(queue.max_staging_bytes() + 2 * queue.block_bytes() +
                             3 * sizeof(geometry::Obstacles)) +
         36 * samples * static_cast<double>(heights) + 256 * static_cast<double>(scene.probes.size());
}

std::optional<collision::FluidScale> scale_of_fluid(const Scene& scene) {
  if (!has_fluid(scene)) return std::nullopt;
  const fluid::Model model(scene);
  return {{model.grid.cell_width(), model.record.longest_step,
           model.rest_density * std::pow(model.spacing, model.grid.dimensions())}};
}

// Returns what each source needs of a rank at most.
std::vector<double> plain_demands(gpu::Context& context, const Scene& scene, const particles::Model& model,
                                  const Room& room) {
  // What sinks and open sides will remove is not known, so an emitter is then held only to its first step.
  const bool drains = !scene.sinks.empty() || model.obstacles.wall_count < 2U * scene.simulation.dimensions;
  const double duration = scene.simulation.duration;
  std::vector<double> demands;
  double certain = 0;
  const int ranks = context.communicator().size();
  for (const particles::Source& source : model.sources) {
    demands.push_back(particles::bytes_needed(context, model, source, duration) / ranks);
    certain += drains
                   ? particles::bytes_needed(context, model, source, std::min(duration, model.step)) / ranks
                   : demands.back();
    if (certain <= std::max(room.gpu, room.gpu / 2 + room.host)) continue;
    throw SceneError(
        source.key + (source.timetable.seeded > 0 ? ".count" : ".rate"),
        fmt::format("the plain particles need at least {} of memory; {} has {} to give, and the host {}{}",
                    gpu::format_bytes(certain), context.info().name, gpu::format_bytes(room.gpu),
                    gpu::format_bytes(room.host),
                    model.compact ? "" : ". simulation.precision = \"compact\" halves that"));
  }
  return demands;
}

}  // namespace

Layout::Layout(gpu::Context& context, Scene description, const WaterLayout::SeedSource& seed_source)
    : scene(std::move(description)) {
  validate(scene);
  if (solids::has_solids(scene)) solids.emplace(scene, scale_of_fluid(scene));
  needed.gpu = fixed_bytes(context, scene) + (solids ? static_cast<double>(solids->gpu_bytes()) : 0);
  for (const ParticleVolume& volume : scene.particles)
    if (volume.points)
      needed.gpu += static_cast<double>(gpu::Table::bytes_for(2 * volume.points->positions.size()));
  if (has_pictures(scene)) needed.gpu += picture_bytes(context, scene, solids ? &*solids : nullptr);
  const auto available = static_cast<double>(context.communicator().min(context.memory().available()));
  if (needed.gpu >= available) {
    throw InputError(
        fmt::format("this scene needs {} of GPU memory before any particle, its solids and its picture "
                    "included, and {} has {} to give",
                    gpu::format_bytes(needed.gpu), context.info().name, gpu::format_bytes(available)));
  }
  Room room{available - needed.gpu, context.communicator().min(context.host_bytes())};
  if (context.info().kind != AdapterKind::discrete)
    room.host = std::max(room.host - room.gpu, 0.0);  // They are one memory.
  const auto take_up = [&](const Room& part) { needed = {needed.gpu + part.gpu, needed.host + part.host}; };

  if (has_plain_particles(scene)) {
    const std::vector<double> demands =
        plain_demands(context, scene, plain.emplace(scene, solids ? &*solids : nullptr), room);
    const double demand = std::reduce(demands.begin(), demands.end());
    const double share = std::min(demand, has_fluid(scene) ? room.gpu / 2 : room.gpu);
    if (share < demand) plain_gpu_bytes = static_cast<std::uint64_t>(share);
    take_up({share, demand - share});
    room = {room.gpu - share, std::max(room.host - (demand - share), 0.0)};
  }
  if (has_fluid(scene)) take_up(water.emplace(context, scene, room, seed_source).needed);
}

}  // namespace myriad::world
