#include "world/dry_stepper.hpp"

#include <cmath>

namespace myriad::world {

DryStepper::DryStepper(gpu::Context& context, solids::Solids& solids, const RecordSource* saved)
    : context_(&context), solids_(&solids) {
  if (saved == nullptr) return;
  const auto clock = find_record<Clock>(*saved, Record::dry_clock);
  if (!clock) throw InputError("the checkpoint lacks the solids");
  require_sound_record(is_a_time(clock->time));
  clock_ = *clock;
}

bool DryStepper::advance_to(double time, std::uint64_t last_step) {
  const double longest = solids_->model().longest_step;
  while (clock_.time < time && clock_.steps < last_step) {
    // The last few steps before a stop share the time evenly, so that none is a sliver.
    const double left = time - clock_.time;
    const double steps_left = std::max(std::ceil(left / longest - 1e-6), 1.0);
    const double step = steps_left < 16 ? left / steps_left : longest;
    clock_ = {steps_left == 1 ? time : clock_.time + step, clock_.steps + 1};
    context_->queue().write_record(
        solids_->surfaces().time_step,
        collision::TimeStep{static_cast<float>(step), static_cast<float>(clock_.time)});
    solids_->step();
  }
  context_->queue().finish();
  return clock_.time >= time;
}

void DryStepper::save(const RecordSink& sink) const {
  sink(Record::dry_clock, bytes_of(clock_), {});
}

}  // namespace myriad::world
