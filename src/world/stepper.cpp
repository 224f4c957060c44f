#include "world/stepper.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>
#include <format>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::world {
namespace {

using fluid::Halt;

// Steps queued behind a halt do nothing, but are not free.
constexpr std::uint64_t max_steps_per_batch = 8;
constexpr std::uint64_t max_slots_per_batch = std::uint64_t{1} << 25;
constexpr std::size_t batches_in_flight = 2;

std::uint64_t ticks_left(const fluid::Clock& clock) {
  return std::uint64_t{clock.ticks_left_high} << 32U | clock.ticks_left_low;
}
Halt halt_of(const fluid::Clock& clock) {
  return static_cast<Halt>(clock.halt);
}
float root_of(gpu::Atomic bits) {
  return std::sqrt(std::bit_cast<float>(bits.value));
}

// The tenth of a cell allows for rounding, and for being pushed off a wall.
float travel_allowance(const space::Plan& plan) {
  return static_cast<float>(plan.free_travel - 0.1);
}

}  // namespace

Stepper::Stepper(gpu::Context& context, const fluid::Model& model, const fluid::ModelBuffers& constants,
                 const fluid::Inflow& inflow, space::Partition& partition)
    : context_(&context),
      model_(&model),
      constants_(&constants),
      inflow_(&inflow),
      partition_(&partition),
      solver_(context, model, constants, inflow, partition),
      watch_(context.queue().read(constants.watch).record<fluid::Watch>()),
      peak_chunks_(partition.chunks().size()) {
  clock_.speed = root_of(watch_.speed_squared);
  clock_.acceleration = root_of(watch_.acceleration_squared);
  clock_.travel_left = travel_allowance(partition.plan());
  clock_.allowed_ticks = static_cast<std::uint32_t>(model.record.longest_step / model.record.tick);
}

bool Stepper::advance_to(double time, std::uint64_t last_step) {
  const double tick = model_->record.tick;
  const std::uint64_t target = model_->to_ticks(time);
  inflow_->require_ids(std::min(time, time_ + static_cast<double>(last_step - std::min(steps_, last_step)) *
                                                  model_->record.longest_step));
  while (ticks_ < target && steps_ < last_step) {
    run(target - ticks_, static_cast<std::uint32_t>(std::min<std::uint64_t>(last_step - steps_, 1U << 31U)));
    time_ = std::min(time, static_cast<double>(ticks_) * tick);
    require_sound_state();
  }
  if (ticks_ < target) return false;
  time_ = time;
  return true;
}

void Stepper::run(std::uint64_t ticks, std::uint32_t steps) {
  gpu::Queue& queue = context_->queue();
  interrupted_ = true;
  clock_.goal = ticks_ + ticks;
  clock_.ticks_left_low = static_cast<std::uint32_t>(ticks);
  clock_.ticks_left_high = static_cast<std::uint32_t>(ticks >> 32U);
  clock_.steps_left = steps;
  queue.write_record(solver_.clock(), clock_);
  solver_.turn();
  run_until_halted_or_done();
  while (halt_of(clock_) == Halt::refit) {
    refit();
    queue.write_record(solver_.clock(), clock_);
    queue.write_record(partition_->gate(),
                       space::Gate{.open = {clock_.step_ticks != 0 ? 1U : 0U}, .overflowed = {0}});
    run_until_halted_or_done();
  }
  ticks_ += ticks - ticks_left(clock_);
  steps_ += steps - clock_.steps_left;
  interrupted_ = false;
}

std::uint64_t Stepper::steps_expected() const {
  if (halt_of(clock_) != Halt::none) return 0;
  return std::min<std::uint64_t>(clock_.steps_left,
                                 gpu::divide_rounding_up(ticks_left(clock_), clock_.allowed_ticks));
}

void Stepper::run_until_halted_or_done() {
  struct Batch {
    std::uint64_t steps;
    gpu::Readback clock;
    gpu::Readback watch;
  };
  std::uint64_t slots = 1;
  for (const space::PlannedChunk& chunk : partition_->plan().chunks) slots += chunk.capacity;
  const std::uint64_t batch_steps =
      std::clamp<std::uint64_t>(max_slots_per_batch / slots, 1, max_steps_per_batch);

  gpu::Queue& queue = context_->queue();
  std::deque<Batch> batches;
  std::uint64_t queued = 0;
  while (steps_expected() > 0 || !batches.empty()) {
    if (steps_expected() > queued && batches.size() < batches_in_flight) {
      const std::uint64_t steps = std::min(steps_expected() - queued, batch_steps);
      for (std::uint64_t step = 0; step < steps; ++step) {
        solver_.solve();
        solver_.turn();
      }
      batches.push_back({steps, queue.read(solver_.clock()), queue.read(constants_->watch)});
      queue.submit();
      queued += steps;
    } else {
      clock_ = batches.front().clock.record<fluid::Clock>();
      watch_ = batches.front().watch.record<fluid::Watch>();
      queued -= batches.front().steps;
      batches.pop_front();
    }
  }
}

void Stepper::refit() {
  solver_.forget_chunks();
  partition_->refit();
  solver_.prepare_chunks();
  peak_chunks_ = std::max<std::uint64_t>(peak_chunks_, partition_->chunks().size());
  clock_.halt = 0;
  clock_.travel_left = travel_allowance(partition_->plan());
}

std::uint64_t Stepper::count_neighbours() {
  require_sound_state();
  const auto count = [&] {
    return solver_.neighbourhoods().count_neighbours(model_->variant, constants_->grid);
  };
  if (const std::optional<std::uint64_t> pairs = count()) return *pairs;
  refit();
  return count().value_or(0);
}

void Stepper::require_sound_state() const {
  if (interrupted_)
    throw SimulationError("an earlier error left a step half done, so this world cannot go on");
  if (halt_of(clock_) == Halt::blow_up) throw SimulationError(describe_blow_up());
}

std::string Stepper::describe_blow_up() const {
  const geometry::Place& place = watch_.fault_place;
  const Vec3 at = model_->grid.to_metres(glm::dvec3(place.cell) + glm::dvec3(place.within));
  const double sound_speed = model_->sound_speed;
  std::string symptom = "its state is no longer a number";
  if (watch_.fault_speed >= static_cast<float>(sound_speed)) {
    symptom = std::format("it moves at {:.3g} m/s, faster than sound ({:.3g} m/s)", watch_.fault_speed,
                          sound_speed);
  } else if (std::isfinite(watch_.fault_speed) && std::isfinite(watch_.fault_compression)) {
    symptom = std::format("its density is {:.4g} kg/m^3", model_->density(watch_.fault_compression));
  }
  const std::string cause =
      sound_speed < 5 * model_->expected_speed
          ? std::format("fluid.sound_speed is too low for this scene, which calls for about {:.3g} m/s",
                        10 * model_->expected_speed)
          : "the step is too long or too little damped: lower fluid.cfl, or raise fluid.artificial_viscosity "
            "or fluid.sound_speed";
  return std::format(
      "the fluid blew up at t = {:.6g} s (step {}) at ({:.4g}, {:.4g}, {:.4g}) m: {}. Likely cause: {}",
      time_, steps_ + 1, at[0], at[1], at[2], symptom, cause);
}

}  // namespace myriad::world
