#include "particles/particle_system.hpp"

#include <cmath>

#include "geometry/stirrer.hpp"
#include "myriad/error.hpp"

namespace myriad::particles {
namespace {

// Counting frees the batches of the dead, and notices a blow-up.
constexpr std::uint64_t steps_between_counts = 64;
// A stop this share of a step from a multiple stands for it.
constexpr double sliver = 1e-6;

}  // namespace

ParticleSystem::ParticleSystem(const system::Setting& setting, const Model& model, const Options& options,
                               system::Clock& clock)
    : context_(&setting.context()),
      model_(&model),
      clock_(&clock),
      duration_(setting.scene->simulation.duration),
      is_paged_(options.gpu_limit.has_value()),
      solids_move_(options.solids_move),
      grid_(context_->queue().upload("grid", model.grid.record())),
      obstacles_(context_->queue().upload("obstacles", model.obstacles)),
      arena_(context_->queue().upload("arena", model.arena)),
      store_(*context_, options.gpu_limit) {
  for (const Source& source : model.sources)
    populations_.emplace_back(
        *context_, model, source, bindings() + options.solids, store_,
        Population::batch_size(BatchStore::batch_limit(*context_, options.gpu_limit), model, source,
                               duration_, context_->communicator().size()));
  if (setting.saved != nullptr) {
    load(*setting.saved);
  } else if (setting.elders != nullptr) {
    take_over(system::find<ParticleSystem>(*setting.elders), clock.time);
  } else {
    seed();
  }
  count();
}

void ParticleSystem::seed() {
  for (Population& population : populations_) {
    population.step(0, 0, 0);
    population.count();
    if (population.born() > 0 && context_->communicator().sum(population.alive()) == 0)
      throw SceneError(population.source().key,
                       "no particle fits: the shape lies inside a collider or a sink");
  }
}

void ParticleSystem::resume_at(double time, std::uint64_t steps) {
  time_ = time;
  steps_ = steps;
  for (Population& population : populations_) population.resume_at(time);
}

void ParticleSystem::take_over(ParticleSystem* elder, double time) {
  elder != nullptr ? resume_at(elder->time_, elder->steps_) : resume_at(time, 0);
  for (std::size_t index = 0; index < populations_.size(); ++index) {
    Population& population = populations_[index];
    if (elder != nullptr && index < elder->populations_.size())
      elder->populations_[index].read([&](const Block& block) { population.restore(block); });
    population.finish_restoring();
  }
}

// A block has a source and a serial, and then particles as "particles/record.wgsl" has them. Stragglers have
// their count and their offsets in between.
void ParticleSystem::save(const system::RecordSink& sink) {
  if (context_->communicator().is_root()) sink("plain particles", system::fields(time_, steps_), {});
  for (std::uint64_t source = 0; source < populations_.size(); ++source) {
    populations_[source].read([&](const Block& block) {
      std::vector<std::byte> head = system::fields(source, block.first_serial);
      if (!block.offsets.empty()) {
        std::ranges::copy(system::fields(std::uint64_t{block.offsets.size()}), std::back_inserter(head));
        std::ranges::copy(std::as_bytes(block.offsets), std::back_inserter(head));
      }
      sink(block.offsets.empty() ? "plain particles.block" : "plain particles.stragglers", head,
           std::as_bytes(block.quads));
    });
  }
}

void ParticleSystem::load(const system::RecordSource& saved) {
  system::read_fields(saved, "plain particles", time_, steps_);
  system::require_sound_record(system::is_a_time(time_));
  resume_at(time_, steps_);
  const auto restore = [&](system::Bytes bytes, bool is_sparse) {
    std::uint64_t source = 0;
    std::uint64_t serial = 0;
    std::uint64_t count = 0;
    system::take_fields(bytes, source, serial);
    if (is_sparse) system::take_fields(bytes, count);
    system::require_sound_record(source < populations_.size() &&
                                 count <= bytes.size() / sizeof(std::uint32_t));
    const system::Bytes offsets = bytes.first(count * sizeof(std::uint32_t));
    populations_[source].restore({serial, system::items_of<glm::uvec4>(bytes.subspan(offsets.size())),
                                  system::items_of<std::uint32_t>(offsets)});
  };
  const auto is_needed = [&](const system::RecordSummary& record) {
    std::uint64_t source = 0;
    std::uint64_t serial = 0;
    system::Bytes start = record.start;
    system::take_fields(start, source, serial);
    return source >= populations_.size() ||
           populations_[source].needs_block(serial, record.bytes - sizeof(source) - sizeof(serial));
  };
  saved("plain particles.block", [&](system::Bytes bytes) { restore(bytes, false); }, is_needed);
  // The stragglers of one record come from many batches, and so belong to many ranks.
  saved("plain particles.stragglers", [&](system::Bytes bytes) { restore(bytes, true); });
  for (Population& population : populations_) population.finish_restoring();
}

void ParticleSystem::count() {
  Totals own{.paged_bytes = store_.bytes_moved()};
  for (Population& population : populations_) {
    population.count();
    own.batches += population.batches().size();
    own.peak_batches += population.peak_batches();
  }
  own.particles = held();
  totals_ = {};
  own_paged_bytes_ = own.paged_bytes;
  for (const Totals& part : context_->communicator().all_gather(own)) {
    totals_ = {totals_.particles + part.particles, totals_.batches + part.batches,
               totals_.peak_batches + part.peak_batches, totals_.paged_bytes + part.paged_bytes};
  }
}

std::uint64_t ParticleSystem::held() const {
  std::uint64_t held = 0;
  for (const Population& population : populations_) held += population.alive();
  return held;
}

void ParticleSystem::add_to(Statistics& statistics) const {
  statistics.plain_particles += totals_.particles;
  statistics.own_plain_particles += held();
  // With what this rank has paged since the last count, to read or to draw.
  statistics.paged_bytes += totals_.paged_bytes + store_.bytes_moved() - own_paged_bytes_;
  statistics.chunks += totals_.batches;
  statistics.peak_chunks += totals_.peak_batches;
  for (const Population& population : populations_) {
    statistics.seeded += population.source().timetable.seeded;
    statistics.emitted += population.born() - population.source().timetable.seeded;
  }
}

double ParticleSystem::end_of_step(double time) const {
  const double multiple = (std::floor(time_ / model_->step + sliver) + 1) * model_->step;
  return multiple < time - sliver * model_->step ? multiple : time;
}

void ParticleSystem::step_to(const system::Goal& goal) {
  require_sound_state();
  try {
    context_->queue().stage("particles");
    while (time_ < goal.time && steps_ < goal.last_step) {
      const double end = end_of_step(goal.time);
      ++steps_;
      for (Population& population : populations_) population.step(end, end - time_, steps_);
      time_ = end;
      if (steps_ % steps_between_counts == 0) count();
    }
    count();
  } catch (const Error&) {
    failure_ = std::current_exception();
    throw;
  }
}

bool ParticleSystem::lead(const system::Goal& goal) {
  step_to(goal);
  *clock_ = {time_, steps_};
  return time_ >= goal.time;
}

void ParticleSystem::follow(double time, bool is_stop) {
  // At a pause they stay short of the last multiple, which a stop just after it may yet stand for.
  const double whole = std::floor(time / model_->step - 2 * sliver) * model_->step;
  if (is_stop) {
    step_to({time});
  } else if (!solids_move_ && whole > time_ + sliver * model_->step) {
    step_to({whole});
  }
}

const char* ParticleSystem::hindrance_to_recording() const {
  if (is_paged_) return "its plain particles are too many for the GPU";
  return solids_move_ ? "its plain particles meet solids that move" : nullptr;
}

void ParticleSystem::set_stirrer(const std::optional<Stirrer>& stirrer) {
  if (stirrer) {
    stirrer_.reserve(*context_, "stirrer", sizeof(geometry::StirrerRecord));
    context_->queue().write_record(stirrer_, geometry::StirrerRecord::of(*stirrer, model_->grid));
  }
  for (Population& population : populations_) population.stir_with(stirrer ? &stirrer_ : nullptr);
}

void ParticleSystem::request_status(system::StatusRequests& requests) {
  for (Population& population : populations_) population.request_status(requests);
}

void ParticleSystem::require_sound_state() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace myriad::particles
