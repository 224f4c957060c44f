#include "particles/systems.hpp"

#include <fmt/format.h>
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

double bytes_needed(const gpu::Context& context, const Model& model, const Source& source, double duration) {
  const Timetable& timetable = source.timetable;
  auto slots = static_cast<double>(timetable.most_until(duration));
  if (timetable.interval > 0) {
    slots += model.step / timetable.interval +
             2 *
                 static_cast<double>(System::batch_size(BatchStore::batch_limit(context, {}), model, source,
                                                        duration, context.communicator().size())) *
                 context.communicator().size();
    slots = std::min(slots, static_cast<double>(timetable.born_by(timetable.stop)));
  }
  return slots * static_cast<double>(model.record_bytes());
}

Systems::Systems(gpu::Context& context, const Model& model, double duration,
                 std::optional<std::uint64_t> gpu_limit, const gpu::Bindings& solids)
    : context_(&context),
      model_(&model),
      grid_(context.queue().upload("grid", model.grid.record())),
      obstacles_(context.queue().upload("obstacles", model.obstacles)),
      arena_(context.queue().upload("arena", model.arena)),
      store_(context, gpu_limit) {
  for (const Source& source : model.sources)
    systems_.emplace_back(context, model, source, bindings() + solids, store_,
                          System::batch_size(BatchStore::batch_limit(context, gpu_limit), model, source,
                                             duration, context.communicator().size()));
}

void Systems::resume_at(double time, std::uint64_t steps) {
  time_ = time;
  steps_ = steps;
  for (System& system : systems_) system.resume_at(time);
}

void Systems::take_over(Systems* elder, double time) {
  elder != nullptr ? resume_at(elder->time_, elder->steps_) : resume_at(time, 0);
  for (std::size_t index = 0; index < systems_.size(); ++index) {
    System& system = systems_[index];
    if (elder != nullptr && index < elder->systems_.size())
      elder->systems_[index].read([&](std::uint64_t serial, Quads quads) { system.restore(serial, quads); });
    system.finish_restoring();
  }
  count();
}

void Systems::visit(const std::function<void(const Source&, const Batch&, const gpu::Buffer&)>& work) {
  for (const System& system : systems_) {
    for (const Batch& batch : system.batches())
      work(system.source(), batch, store_.fetch(batch.place, batch.filled * model_->record_bytes()));
  }
}

void Systems::seed() {
  for (System& system : systems_) {
    system.step(0, 0, 0);
    system.count();
    if (system.born() > 0 && context_->communicator().sum(system.alive()) == 0)
      throw SceneError(system.source().key, "no particle fits: the shape lies inside a collider or a sink");
  }
  count();
}

Systems::Figures Systems::figures() const {
  Figures now = figures_;
  now.paged_bytes += store_.bytes_moved() - own_paged_bytes_;
  return now;
}

void Systems::count() {
  Figures own{.paged_bytes = store_.bytes_moved()};
  for (System& system : systems_) {
    system.count();
    own.batches += system.batches().size();
    own.peak_batches += system.peak_batches();
  }
  own.particles = held();
  figures_ = {};
  own_paged_bytes_ = own.paged_bytes;
  for (const Figures& part : context_->communicator().all_gather(own)) {
    figures_ = {figures_.particles + part.particles, figures_.batches + part.batches,
                figures_.peak_batches + part.peak_batches, figures_.paged_bytes + part.paged_bytes};
  }
}

std::uint64_t Systems::held() const {
  std::uint64_t held = 0;
  for (const System& system : systems_) held += system.alive();
  return held;
}

double Systems::next_stop(double time) const {
  const double multiple = (std::floor(time_ / model_->step + sliver) + 1) * model_->step;
  return multiple < time - sliver * model_->step ? multiple : time;
}

bool Systems::advance_to(double time, std::uint64_t last_step) {
  require_sound_state();
  try {
    context_->queue().stage("particles");
    while (time_ < time && steps_ < last_step) {
      const double end = next_stop(time);
      ++steps_;
      for (System& system : systems_) system.step(end, end - time_, steps_);
      time_ = end;
      if (steps_ % steps_between_counts == 0) count();
    }
    count();
  } catch (const Error&) {
    failure_ = std::current_exception();
    throw;
  }
  return time_ >= time;
}

void Systems::catch_up(double time) {
  // Short of the last multiple, which a stop just after it may yet stand for.
  const double whole = std::floor(time / model_->step - 2 * sliver) * model_->step;
  if (whole > time_ + sliver * model_->step) advance_to(whole, ~std::uint64_t{0});
}

void Systems::stir_with(const std::optional<Stirrer>& stirrer) {
  if (stirrer) {
    stirrer_.reserve(*context_, "stirrer", sizeof(geometry::StirrerRecord));
    context_->queue().write_record(stirrer_, geometry::StirrerRecord::of(*stirrer, model_->grid));
  }
  for (System& system : systems_) system.stir_with(stirrer ? &stirrer_ : nullptr);
}

void Systems::require_sound_state() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace myriad::particles
