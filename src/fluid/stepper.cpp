#include "fluid/stepper.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cmath>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "solids/solids.hpp"
#include "system/shared_failure.hpp"

namespace myriad::fluid {
namespace {

constexpr std::uint64_t max_recorded_steps = 1024;

float root_of(gpu::Atomic bits) {
  return std::sqrt(std::bit_cast<float>(bits.value));
}

gpu::Shader for_one_thread(gpu::Shader shader) {
  shader.workgroup_size = 1;
  return shader;
}

}  // namespace

gpu::Shader Stepper::accelerate_shader(bool leapfrogs) {
  return for_one_thread(fluid_shader(
      "accelerate", {},
      geometry::AccelerationTable::declarations() + gpu::declare_constant("LEAPFROGS", leapfrogs)));
}

gpu::Shader Stepper::extend_clock_shader() {
  return for_one_thread(fluid_shader("extend_clock", {}));
}

Stepper::Stepper(const Setup& setup)
    : context_(&setup.setting->context()),
      layout_(setup.layout),
      model_(layout_->model),
      constants_(setup.constants),
      clock_(setup.clock),
      emitters_(*context_, *model_, *constants_, layout_->emitters),
      solver_(model_->make_solver({context_, constants_, &emitters_, &layout_->wet, layout_->paged})),
      phases_(solver_->phases()),
      clock_buffer_(*context_, "clock", sizeof(DeviceClock)),
      after_step_(setup.after_step) {
  clock_->ticks = ticks();
  phases_.insert(phases_.end(), setup.last_phases.begin(), setup.last_phases.end());
  const Simulation& simulation = setup.setting->scene->simulation;
  if (simulation.acceleration.empty()) return;
  acceleration_.emplace(*context_, simulation, model_->record.epoch());
  accelerate_ = context_->kernel(accelerate_shader(model_->is_on_grid))
                    .over(1, shared_bindings() + acceleration_->bindings());
}

gpu::Bindings Stepper::shared_bindings() const {
  return constants_->bindings() + gpu::Bindings{{"clock", clock_buffer_}};
}

void Stepper::bind_clock(const gpu::Buffer& guard) {
  clock_bindings_ = shared_bindings() + gpu::Bindings{{"guard", guard}};
  advance_clock_ = context_->kernel(for_one_thread(solver_->clock_shader())).over(1, clock_bindings_);
  if (constants_->solids != nullptr && !solver_->steps_solids())
    solid_stepper_.emplace(*context_, *constants_->solids, clock_bindings_);
}

void Stepper::advance_device_clock() {
  context_->queue().stage("move");
  context_->queue().run(std::array{advance_clock_, accelerate_});
}

void Stepper::feel_acceleration() const {
  if (!acceleration_) return;
  context_->queue().write_record(clock_buffer_, DeviceClock{.goal = ticks()});
  context_->queue().run(accelerate_);
}

void Stepper::end_step() {
  if (solid_stepper_) {
    solid_stepper_->run(solids::Solids::Shares::by_rank);
    constants_->solids->bodies().seep();
  }
  after_step_(clock_bindings_);
}

double Stepper::acted_until() const {
  return static_cast<double>(ticks()) * model_->record.tick -
         (model_->is_on_grid ? 0.5 * device_clock_.previous_step : 0);
}

void Stepper::start(const Scene& scene, std::uint64_t seeded) {
  if (!layout_->is_under_way) require_particles(scene, seeded);
  seeded_ = seeded;
  reductions_ = constants_->reduce_over_ranks();
  device_clock_.speed = root_of(reductions_.speed_squared);
  device_clock_.acceleration = root_of(reductions_.acceleration_squared);
  device_clock_.allowed_ticks = static_cast<std::uint32_t>(model_->record.longest_step / model_->record.tick);
  // A compact record has no room for what was seeded at fault.
  if (reductions_.faults.value != 0 && model_->encoding.compact)
    throw SceneError("fluid.volumes", describe_blow_up());
}

void Stepper::set_filled(std::uint64_t particles) {
  reductions_.filled = particles;
  context_->queue().write_record(constants_->reductions, particles, offsetof(StepReductions, filled));
}

void Stepper::take_over(const Stepper& elder, std::uint64_t added) {
  set_filled(elder.reductions_.filled);
  seeded_ = elder.seeded_ + added;
  device_clock_.previous_step = elder.device_clock_.previous_step;
  device_clock_.acceleration = std::max(device_clock_.acceleration, elder.device_clock_.acceleration);
}

// A block has a cell, and then particles as "space/store/stored.wgsl" has them.
void Stepper::save(const system::RecordSink& sink) {
  if (context_->communicator().is_root()) {
    sink("fluid",
         system::fields(seeded_, alive(), device_clock_.previous_step, device_clock_.speed,
                        device_clock_.acceleration, device_clock_.allowed_ticks),
         {});
    if (!emitters_.shapes().empty()) sink("fluid.filled", system::fields(reductions_.filled), {});
    const std::string schema = space::describe(model_->schema);
    sink("fluid.schema", system::fields(model_->reference_speed), std::as_bytes(std::span(schema)));
  }
  read([&](const space::Block& block) {
    sink("fluid.block", system::fields(block.origin.x, block.origin.y, block.origin.z),
         std::as_bytes(block.words));
  });
}

std::uint64_t Stepper::resume(const system::RecordSource& saved) {
  std::uint64_t living = 0;
  system::read_fields(saved, "fluid", seeded_, living, device_clock_.previous_step, device_clock_.speed,
                      device_clock_.acceleration, device_clock_.allowed_ticks);
  saved("fluid.schema", [&](system::Bytes bytes) {
    double reference_speed = 0;
    system::take_fields(bytes, reference_speed);
    system::require_sound_record(
        std::ranges::equal(system::items_of<char>(bytes), space::describe(model_->schema)));
  });
  if (!emitters_.shapes().empty()) {
    std::uint64_t filled = 0;
    system::read_fields(saved, "fluid.filled", filled);
    set_filled(filled);
  }
  return living;
}

space::BlockSource Stepper::blocks_of(const system::RecordSource& saved,
                                      std::function<bool(std::uint64_t particles)> wanted) const {
  const auto is_wanted = [this, wanted = std::move(wanted)](const system::RecordSummary& record) {
    system::require_sound_record(record.bytes >= sizeof(glm::ivec3));
    return !wanted || wanted((record.bytes - sizeof(glm::ivec3)) / model_->encoding.bytes());
  };
  return [this, &saved, is_wanted](const space::BlockSink& receive) {
    const auto take = [&](system::Bytes bytes) {
      glm::ivec3 origin(0);
      system::take_fields(bytes, origin.x, origin.y, origin.z);
      const geometry::CellBox near = model_->grid.cells().grown(glm::ivec3(model_->encoding.max_cells()));
      system::require_sound_record(bytes.size() % model_->encoding.bytes() == 0 &&
                                   glm::clamp(origin, near.min, near.max) == origin);
      receive({origin, system::items_of<std::uint32_t>(bytes)});
    };
    saved("fluid.block", take, is_wanted);
  };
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

void Stepper::add_to(Statistics& statistics) const {
  statistics.fluid_particles += alive();
  statistics.own_fluid_particles += held();
  statistics.seeded += seeded_;
  statistics.emitted += born() - seeded_;
  statistics.pressure_iterations = reductions_.iterations;
  statistics.sound_speed = model_->sound_speed;
}

std::uint64_t Stepper::count_neighbours() {
  return solver_->count_neighbours([this](const space::Binder& bind) { inspect(bind); });
}

void Stepper::take_interest_in(const geometry::CellBox& /*cells*/) {
  throw InputError("a region of interest needs a scene with simulation.sleep");
}

void Stepper::set_device_clock(const system::Goal& goal) {
  device_clock_.steps_taken = static_cast<std::uint32_t>(clock_->steps);
  device_clock_.steps_left =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(goal.last_step - clock_->steps, 1U << 31U));
  device_clock_.goal = model_->to_ticks(goal.time);
  device_clock_.ticks_left_low = static_cast<std::uint32_t>(device_clock_.goal - ticks());
  device_clock_.ticks_left_high = static_cast<std::uint32_t>((device_clock_.goal - ticks()) >> 32U);
  device_clock_.is_paused = 0;
  device_clock_.pause_below =
      goal.pause <= goal.time ? device_clock_.goal - model_->to_ticks(goal.pause) + 1 : 0;
  is_interrupted_ = true;
}

void Stepper::take_time_from(const DeviceClock& clock, double time) {
  clock_->ticks = clock.goal - clock.ticks_left();
  clock_->steps += clock.steps_taken - static_cast<std::uint32_t>(clock_->steps);
  clock_->time = std::min(time, static_cast<double>(ticks()) * model_->record.tick);
}

void Stepper::read_device_clock(double time) {
  is_interrupted_ = false;
  take_time_from(device_clock_, time);
  require_sound_state();
}

// The clock allows only the steps that are recorded, so a frame never ends in the middle of one.
void Stepper::record(const system::Goal& goal) {
  const std::uint64_t target = model_->to_ticks(goal.time);
  const std::uint64_t span = target - (is_recorded_ ? device_clock_.goal : ticks());
  // With some to spare, since steps shorten as the water gathers speed, and more if the news of that is old.
  const std::uint64_t expected = gpu::divide_rounding_up(
      is_recorded_ ? span + span / 4 + std::exchange(backlog_, 0) : span, device_clock_.allowed_ticks);
  const auto steps = static_cast<std::uint32_t>(std::min(expected + expected / 16 + 1, max_recorded_steps));
  gpu::Queue& queue = context_->queue();
  if (std::exchange(is_recorded_, true)) {
    if (extension_.bytes() == 0) {
      extension_ = {*context_, "clock", sizeof(glm::uvec4)};
      extend_clock_ = context_->kernel(extend_clock_shader())
                          .over(1, {{"clock", clock_buffer_}, {"extension", extension_}});
    }
    device_clock_.goal = target;
    queue.write_record(extension_, glm::uvec4(target, target >> 32U, steps, 0));
    queue.run(extend_clock_);
  } else {
    make_room_for_frames();
    set_device_clock({goal.time, clock_->steps + steps});
    queue.write_record(clock_buffer_, device_clock_);
  }
  queue_recorded(steps);
}

void Stepper::request_status(system::StatusRequests& requests) {
  requests.push_back(system::status_of<DeviceClock>(clock_buffer_, [this](const DeviceClock& seen) {
    take_time_from(seen, HUGE_VAL);
    device_clock_.allowed_ticks = seen.allowed_ticks;
    backlog_ = seen.ticks_left();
    return seen.halted() == Halt::none && backlog_ / seen.allowed_ticks < max_recorded_steps;
  }));
  requests.push_back(system::status_of<StepReductions>(constants_->reductions, [this](StepReductions seen) {
    reductions_ = seen;
    // The solves have had some frames in which to get harder.
    if (seen.peak_iterations > 0) seen.peak_iterations = 1.15F * seen.peak_iterations + 1;
    solver_->review(seen);
    return true;
  }));
}

bool Stepper::advance(const system::Goal& goal) {
  const auto steps_left = static_cast<double>(goal.last_step - std::min(clock_->steps, goal.last_step));
  emitters_.require_ids(std::min(goal.time, clock_->time + steps_left * model_->record.longest_step));
  if (context_->queue().is_recording()) {
    record(goal);
    return true;
  }
  is_catching_up_ = std::exchange(is_recorded_, false);
  if (is_catching_up_) {
    run_after_record();
    read_device_clock(goal.time);
  }
  const std::uint64_t target = model_->to_ticks(goal.time);
  while (ticks() < target && clock_->steps < goal.last_step) {
    set_device_clock(goal);
    run();
    read_device_clock(goal.time);
    if (device_clock_.is_paused != 0) break;
  }
  if (ticks() < target) return false;
  clock_->time = goal.time;
  return true;
}

void Stepper::require_sound_state() const {
  if (is_interrupted_)
    throw SimulationError("an earlier error left a step half done, so this world cannot go on");
  if (device_clock_.halted() == Halt::blow_up) throw system::SharedFailure(describe_blow_up());
}

std::string Stepper::describe_blow_up() const {
  const geometry::Place& place = reductions_.fault_place;
  const Vec3 at = model_->grid.to_metres(glm::dvec3(place.cell) + glm::dvec3(place.within));
  return fmt::format(
      "the fluid {} at t = {:.6g} s (step {}) at ({:.4g}, {:.4g}, {:.4g}) m: {}",
      static_cast<Fault>(reductions_.fault_kind) == Fault::blow_up ? "blew up" : "cannot go on", clock_->time,
      clock_->steps + 1, at[0], at[1], at[2], model_->describe_fault(reductions_));
}

}  // namespace myriad::fluid
