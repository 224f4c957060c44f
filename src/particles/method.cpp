#include "particles/method.hpp"

#include <fmt/format.h>

#include "particles/particle_system.hpp"
#include "solids/method.hpp"

namespace myriad::particles {
namespace {

// The most GPU memory that the particles take up to `duration`, if nothing but their lifetime removes them.
double bytes_needed(const gpu::Context& context, const Model& model, const Source& source, double duration) {
  const Timetable& timetable = source.timetable;
  const int ranks = context.communicator().size();
  auto slots = static_cast<double>(timetable.most_until(duration));
  if (timetable.interval > 0) {
    const std::uint64_t batch =
        Population::batch_size(BatchStore::batch_limit(context, {}), model, source, duration, ranks);
    slots += model.step / timetable.interval + 2 * static_cast<double>(batch) * ranks;
    slots = std::min(slots, static_cast<double>(timetable.born_by(timetable.stop)));
  }
  return slots * static_cast<double>(model.record_bytes()) / ranks;
}

class ParticlePlan final : public system::Plan {
 public:
  explicit ParticlePlan(const system::Setting& setting) : setting_(setting) {}

  Needs lay_out(const system::Plans& all) override {
    const solids::Model* solids = solids::model_in(all);
    model_ = std::make_unique<Model>(*setting_.scene, solids);
    options_.solids_move = solids != nullptr && solids->moves();
    Needs needs;
    for (const ParticleVolume& volume : setting_.scene->particles)
      if (volume.points)
        needs.gpu_bytes += static_cast<double>(gpu::Table::bytes_for(2 * volume.points->positions.size()));
    return needs;
  }

  system::Room fit(const system::Room& room) override {
    const double demand = most_bytes(room);
    const double share = std::min(demand, has_fluid(*setting_.scene) ? room.gpu / 2 : room.gpu);
    if (share < demand) options_.gpu_limit = static_cast<std::uint64_t>(share);
    return {share, demand - share};
  }

  void add_to(Estimate& estimate) const override {
    gpu::Context& context = setting_.context();
    for (const Source& source : model_->sources) {
      context.kernel(Population::shaders(*model_, source).front());  // Finds a mistake in its force
      estimate.particles += source.timetable.seeded;
      estimate.chunks += gpu::divide_rounding_up(
          source.timetable.seeded,
          Population::batch_size(BatchStore::batch_limit(context, options_.gpu_limit), *model_, source,
                                 setting_.scene->simulation.duration, context.communicator().size()));
    }
    if (!options_.solids_move) estimate.time_step = model_->step;
  }

  std::unique_ptr<system::System> start(const system::Systems& earlier, system::Clock& clock) override {
    if (const solids::Solids* solids = solids::solids_in(earlier))
      options_.solids = solids->surfaces().bindings();
    return std::make_unique<ParticleSystem>(setting_, *model_, options_, clock);
  }

 private:
  // Of one rank. Throws a SceneError for a source that is certain not to fit.
  double most_bytes(const system::Room& room) const {
    const Scene& scene = *setting_.scene;
    const gpu::Context& context = setting_.context();
    // What sinks and open sides will remove is not known, so an emitter is then held only to its first step.
    const double duration = scene.simulation.duration;
    double most = 0;
    double certain = 0;
    for (const Source& source : model_->sources) {
      most += bytes_needed(context, *model_, source, duration);
      certain += bytes_needed(context, *model_, source,
                              model_->drains ? std::min(duration, model_->step) : duration);
      if (certain <= std::max(room.gpu, room.gpu / 2 + room.host)) continue;
      throw SceneError(
          source.key + (source.timetable.seeded > 0 ? ".count" : ".rate"),
          fmt::format("the plain particles need at least {} of memory; {} has {} to give, and the host {}{}",
                      gpu::format_bytes(certain), context.info().name, gpu::format_bytes(room.gpu),
                      gpu::format_bytes(room.host),
                      model_->compact ? "" : ". simulation.precision = \"compact\" halves that"));
    }
    return most;
  }

  system::Setting setting_;
  std::unique_ptr<Model> model_;
  ParticleSystem::Options options_;
};

}  // namespace

std::unique_ptr<system::Plan> plan(const system::Setting& setting) {
  return has_plain_particles(*setting.scene) ? std::make_unique<ParticlePlan>(setting) : nullptr;
}

}  // namespace myriad::particles
