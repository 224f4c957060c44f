#include "world/stepper.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "solids/solids.hpp"

namespace myriad::world {
namespace {

using fluid::Halt;

struct FluidRecord {
  double time = 0;
  std::uint64_t ticks = 0;
  std::uint64_t steps = 0;
  std::uint64_t seeded = 0;
  std::uint64_t alive = 0;
  float previous_step = 0;
  float speed = 0;
  float acceleration = 0;
  std::uint32_t allowed_ticks = 0;
};

float root_of(gpu::Atomic bits) {
  return std::sqrt(std::bit_cast<float>(bits.value));
}

}  // namespace

Stepper::Stepper(gpu::Context& context, const WaterLayout& layout, const fluid::ModelBuffers& constants)
    : context_(&context),
      layout_(&layout),
      model_(&layout.model),
      constants_(&constants),
      emitters_(context, layout.model, constants, layout.emitters),
      solver_(context, layout.model, constants) {}

void Stepper::start(const Scene& scene, std::uint64_t seeded) {
  if (!layout_->is_under_way) require_particles(scene, seeded);
  seeded_ = seeded;
  all_reduce();
  clock_.speed = root_of(reductions_.speed_squared);
  clock_.acceleration = root_of(reductions_.acceleration_squared);
  clock_.allowed_ticks = static_cast<std::uint32_t>(model_->record.longest_step / model_->record.tick);
  // A compact record has no room for what was seeded at fault.
  if (reductions_.faults.value != 0 && model_->encoding.compact)
    throw SceneError("fluid.volumes", describe_blow_up());
}

void Stepper::save(const RecordSink& sink) {
  sink(Record::fluid,
       bytes_of(FluidRecord{time_, ticks_, steps_, seeded_, alive(), clock_.previous_step, clock_.speed,
                            clock_.acceleration, clock_.allowed_ticks}),
       {});
  read([&](const space::Block& block) {
    sink(Record::fluid_block, bytes_of(block.origin), std::as_bytes(block.words));
  });
}

std::uint64_t Stepper::resume(const RecordSource& saved) {
  const auto record = find_record<FluidRecord>(saved, Record::fluid);
  if (!record) throw InputError("the checkpoint lacks the fluid");
  require_sound_record(is_a_time(record->time));
  time_ = record->time;
  ticks_ = record->ticks;
  steps_ = record->steps;
  seeded_ = record->seeded;
  clock_.previous_step = record->previous_step;
  clock_.speed = record->speed;
  clock_.acceleration = record->acceleration;
  clock_.allowed_ticks = record->allowed_ticks;
  return record->alive;
}

space::BlockSource Stepper::blocks_of(const RecordSource& saved) const {
  return [this, &saved](const space::BlockSink& receive) {
    saved(Record::fluid_block, [&](Bytes bytes) {
      const auto origin = take<glm::ivec3>(bytes);
      const geometry::CellBox near = model_->grid.cells().grown(glm::ivec3(model_->encoding.max_cells()));
      require_sound_record(bytes.size() % model_->encoding.bytes() == 0 &&
                           glm::clamp(origin, near.min, near.max) == origin);
      receive({origin, items_of<std::uint32_t>(bytes)});
    });
  };
}

void Stepper::all_reduce() {
  const auto by_rank = context_->communicator().all_gather(
      context_->queue().read(constants_->reductions).record<fluid::StepReductions>());
  reductions_ = *std::ranges::max_element(
      by_rank, {}, [](const fluid::StepReductions& reductions) { return reductions.faults.value; });
  for (const fluid::StepReductions& reductions : by_rank) {
    reductions_.speed_squared.value =
        std::max(reductions_.speed_squared.value, reductions.speed_squared.value);
    reductions_.acceleration_squared.value =
        std::max(reductions_.acceleration_squared.value, reductions.acceleration_squared.value);
  }
  context_->queue().write_record(constants_->reductions, reductions_);
}

void Stepper::step_solids(const gpu::Dispatch& time_step) {
  if (constants_->solids == nullptr) return;
  context_->queue().stage("solids");
  context_->queue().run(time_step);
  constants_->solids->step();
}

void Stepper::read(const space::BlockSink& receive) {
  std::uint64_t found = 0;
  store().read([&](const space::Block& block) {
    found += model_->encoding.count(block);
    receive(block);
  });
  if (found != held())
    throw GpuError(fmt::format("the GPU holds {} of {} particles; it may have been reset", found, held()));
}

void Stepper::take_interest_in(const geometry::CellBox& /*cells*/) {
  throw InputError("a region of interest needs a scene with simulation.sleep");
}

void Stepper::take_over(const Stepper& elder, std::uint64_t added) {
  time_ = elder.time_;
  ticks_ = elder.ticks_;
  steps_ = elder.steps_;
  seeded_ = elder.seeded_ + added;
  clock_.previous_step = elder.clock_.previous_step;
  clock_.acceleration = std::max(clock_.acceleration, elder.clock_.acceleration);
}

void Stepper::set_clock(double time, std::uint64_t last_step) {
  steps_allowed_ = static_cast<std::uint32_t>(std::min<std::uint64_t>(last_step - steps_, 1U << 31U));
  clock_.goal = model_->to_ticks(time);
  clock_.ticks_left_low = static_cast<std::uint32_t>(clock_.goal - ticks_);
  clock_.ticks_left_high = static_cast<std::uint32_t>((clock_.goal - ticks_) >> 32U);
  clock_.steps_left = steps_allowed_;
  interrupted_ = true;
}

void Stepper::read_clock(double time) {
  interrupted_ = false;
  ticks_ = clock_.goal - clock_.ticks_left();
  steps_ += steps_allowed_ - clock_.steps_left;
  time_ = std::min(time, static_cast<double>(ticks_) * model_->record.tick);
  require_sound_state();
}

void Stepper::record_to(double time) {
  emitters_.require_ids(time);
  set_clock(time, World::no_step_limit);
  record();
}

void Stepper::collect(double time) {
  run_after_record();
  read_clock(time);
  advance_to(time, World::no_step_limit);
}

bool Stepper::advance_to(double time, std::uint64_t last_step) {
  const std::uint64_t target = model_->to_ticks(time);
  emitters_.require_ids(std::min(time, time_ + static_cast<double>(last_step - std::min(steps_, last_step)) *
                                                   model_->record.longest_step));
  while (ticks_ < target && steps_ < last_step) {
    set_clock(time, last_step);
    run();
    read_clock(time);
  }
  if (ticks_ < target) return false;
  time_ = time;
  return true;
}

void Stepper::require_sound_state() const {
  if (interrupted_)
    throw SimulationError("an earlier error left a step half done, so this world cannot go on");
  if (clock_.halted() == Halt::blow_up) throw SimulationError(describe_blow_up());
}

std::string Stepper::describe_blow_up() const {
  const geometry::Place& place = reductions_.fault_place;
  const Vec3 at = model_->grid.to_metres(glm::dvec3(place.cell) + glm::dvec3(place.within));
  const double sound_speed = model_->sound_speed;
  std::string symptom = "its state is no longer a number";
  if (reductions_.fault_speed >= static_cast<float>(sound_speed)) {
    symptom = fmt::format("it moves at {:.3g} m/s, faster than sound ({:.3g} m/s)", reductions_.fault_speed,
                          sound_speed);
  } else if (std::isfinite(reductions_.fault_speed) && std::isfinite(reductions_.fault_compression)) {
    symptom = fmt::format("its density is {:.4g} kg/m^3", model_->density(reductions_.fault_compression));
  }
  const std::string cause =
      sound_speed < 5 * model_->expected_speed
          ? fmt::format("fluid.sound_speed is too low for this scene, which calls for about {:.3g} m/s",
                        10 * model_->expected_speed)
          : "the step is too long or too little damped: lower fluid.cfl, or raise fluid.artificial_viscosity "
            "or fluid.sound_speed";
  return fmt::format(
      "the fluid blew up at t = {:.6g} s (step {}) at ({:.4g}, {:.4g}, {:.4g}) m: {}. Likely cause: {}",
      time_, steps_ + 1, at[0], at[1], at[2], symptom, cause);
}

}  // namespace myriad::world
