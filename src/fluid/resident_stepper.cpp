// Steps are queued in batches. The host reads the clock a batch behind, and steps in only when the GPU has
// halted.
#include <algorithm>
#include <deque>
#include <numeric>

#include "fluid/seeder.hpp"
#include "fluid/stepper.hpp"
#include "space/store/halos.hpp"
#include "space/store/histogram.hpp"

namespace myriad::fluid {
namespace {

// Steps queued behind a halt do nothing, but are not free.
constexpr std::uint64_t max_steps_per_batch = 8;
constexpr std::uint64_t max_grid_steps_per_batch = 1;  // Each has hundreds of dispatches
constexpr std::uint64_t max_slots_per_batch = std::uint64_t{1} << 25;
constexpr std::uint64_t max_steps_to_catch_up_at_once = 32;  // In a browser, each wait may take 100 ms
constexpr std::size_t batches_in_flight = 2;

class ResidentStepper final : public Stepper {
 public:
  explicit ResidentStepper(const Setup& setup)
      : Stepper(setup),
        partition_(*context_, model_->grid, layout_->limits,
                   setup.setting->saved != nullptr ? plan_for(*setup.setting->saved) : layout_->plan,
                   layout_->newborns, model_->encoding.has_states) {
    const Scene& scene = *setup.setting->scene;
    bind_clock(partition_.guard());
    if (const system::RecordSource* saved = setup.setting->saved) {
      const std::uint64_t living = resume(*saved);
      partition_.load(blocks_of(*saved));
      count_as_alive(living);
    } else {
      const Seeder seeder(*context_, scene, *constants_, *layout_);
      for (const space::Chunk& chunk : partition_.chunks()) seeder.fill(chunk.box, chunk.particles);
      start(scene, particles_in_chunks());
    }
    prepare_chunks();
  }

  std::uint64_t alive() const override { return born() - reductions_.removed.value; }
  space::Store& store() override { return partition_; }

  void add_to(Statistics& statistics) const override {
    Stepper::add_to(statistics);
    statistics.chunks += partition_.chunks().size();
    statistics.peak_chunks += peak_chunks_;
  }

  void take_over(const Stepper& elder, std::uint64_t added) override {
    Stepper::take_over(elder, added);
    count_as_alive(particles_in_chunks());
  }

 private:
  // Only before the first step are they all alive.
  std::uint64_t particles_in_chunks() const {
    const std::vector<std::uint32_t> counts = partition_.counts();
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  }

  void count_as_alive(std::uint64_t living) {
    reductions_.removed.value = static_cast<std::uint32_t>(born() - living);
    context_->queue().write_record(constants_->reductions, reductions_);
  }

  space::Plan plan_for(const system::RecordSource& saved) const {
    return space::plan_chunks(
        model_->grid, layout_->limits,
        space::take_histogram(model_->encoding, blocks_of(saved), layout_->limits.brick_bits),
        layout_->newborns);
  }

  // A task for each chunk.
  using Tasks = std::vector<space::ChunkTask>;

  Tasks bind_chunks(const space::Binder& bind) const {
    Tasks tasks;
    for (const space::Chunk& chunk : partition_.chunks())
      tasks.push_back(bind(chunk.bindings() + clock_bindings() +
                           gpu::Bindings{{"source_header", halos_->outbox_header(tasks.size())}}));
    return tasks;
  }

  void run_on_chunks(const Tasks& tasks) const {
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const space::Chunk& chunk = partition_.chunks()[index];
      tasks[index]({chunk.box, chunk.particles.capacity(), chunk.layout.table_entries});
    }
  }

  void prepare_chunks() {
    const space::Plan& plan = partition_.plan();
    solver_->reserve(plan.largest_capacity(), plan.largest_table(model_->grid, model_->table));
    halos_ = std::make_unique<space::Halos>(*context_, partition_, solver_->spare_list());
    for (const space::Phase& phase : phases_)
      tasks_.push_back(phase.bind ? bind_chunks(phase.bind) : Tasks{});
    peak_chunks_ = std::max<std::uint64_t>(peak_chunks_, plan.chunks.size());
    device_clock_.halt = 0;
    // A particle's weights on a grid reach half a cell. The tenth allows for rounding, and for being pushed
    // off a wall.
    device_clock_.travel_left = static_cast<float>(plan.free_travel - (model_->is_on_grid ? 0.6 : 0.1));
  }

  void refit() {
    tasks_.clear();
    halos_.reset();
    solver_->make_room();
    partition_.refit();
    // On a grid, particles cross cells in every step, so planning again and again costs more than a larger
    // table.
    if (model_->is_on_grid && partition_.can_cover_domain()) partition_.cover_domain();
    prepare_chunks();
  }

  void between_steps() {
    advance_device_clock();
    if (phases_.front().straddles_steps) run_on_chunks(tasks_.front());
  }

  void solve() {
    for (std::size_t index = 0; index < phases_.size(); ++index) {
      const space::Phase& phase = phases_[index];
      if (phase.needs_halo) halos_->exchange();
      if (phase.run_once) {
        phase.run_once(clock_bindings(), false);
      } else if (!phase.straddles_steps) {
        run_on_chunks(tasks_[index]);
      }
      if (phase.finish) phase.finish(clock_bindings());
    }
    end_step();
  }

  void queue_steps(std::uint64_t steps) {
    for (std::uint64_t step = 0; step < steps; ++step) {
      solve();
      between_steps();
    }
  }

  void run() override {
    context_->queue().write_record(clock_buffer_, device_clock_);
    between_steps();
    run_on();
  }

  void make_room_for_frames() override {
    if (!partition_.can_cover_domain() && !solver_->wants_spare_room()) return;
    tasks_.clear();
    halos_.reset();
    solver_->take_spare_room();
    if (partition_.can_cover_domain()) partition_.cover_domain();
    // The particles may have used up some of their way already.
    const float travel_left = device_clock_.travel_left;
    prepare_chunks();
    if (partition_.plan().free_travel < std::numeric_limits<float>::max())
      device_clock_.travel_left = travel_left;
  }

  void queue_recorded(std::uint32_t steps) override {
    between_steps();
    queue_steps(steps);
  }

  void run_after_record() override {
    const gpu::Readback clock = context_->queue().read(clock_buffer_);
    reductions_ = context_->queue().read(constants_->reductions).record<StepReductions>();
    device_clock_ = clock.record<DeviceClock>();
    solver_->review(reductions_);
    run_on();
  }

  void run_on() {
    gpu::Queue& queue = context_->queue();
    run_until_halted_or_done();
    while (device_clock_.halted() == Halt::refit) {
      refit();
      queue.write_record(clock_buffer_, device_clock_);
      queue.write_record(
          partition_.guard(),
          space::StepGuard{.open = {device_clock_.step_ticks != 0 ? 1U : 0U}, .overflowed = {0}});
      run_until_halted_or_done();
    }
  }

  std::uint64_t steps_expected() const {
    if (device_clock_.halted() != Halt::none || device_clock_.is_paused != 0) return 0;
    const std::uint64_t left = device_clock_.ticks_left();
    const std::uint64_t steps = std::min<std::uint64_t>(
        device_clock_.steps_left, gpu::divide_rounding_up(left, device_clock_.allowed_ticks));
    if (device_clock_.pause_below == 0) return steps;
    const std::uint64_t before_pause = left - std::min(left, device_clock_.pause_below);
    return std::min(steps, std::max<std::uint64_t>(before_pause / device_clock_.allowed_ticks, 1));
  }

  void run_until_halted_or_done() {
    struct Batch {
      std::uint64_t steps;
      gpu::Readback clock;
      gpu::Readback reductions;
    };
    std::uint64_t slots = 1;
    for (const space::Chunk& chunk : partition_.chunks()) slots += chunk.particles.capacity();
    const std::uint64_t usual = model_->is_on_grid ? max_grid_steps_per_batch : max_steps_per_batch;
    const std::uint64_t batch_steps = std::clamp<std::uint64_t>(
        max_slots_per_batch / slots, 1, is_catching_up_ ? max_steps_to_catch_up_at_once : usual);
    gpu::Queue& queue = context_->queue();
    std::deque<Batch> batches;
    std::uint64_t queued = 0;
    while (steps_expected() > 0 || !batches.empty()) {
      if (steps_expected() > queued && batches.size() < batches_in_flight) {
        const std::uint64_t steps = std::min(steps_expected() - queued, batch_steps);
        if (is_catching_up_) queue.leave_pace_to_frames();
        queue_steps(steps);
        batches.push_back({steps, queue.read(clock_buffer_), queue.read(constants_->reductions)});
        queue.submit();
        queued += steps;
      } else {
        device_clock_ = batches.front().clock.record<DeviceClock>();
        reductions_ = batches.front().reductions.record<StepReductions>();
        solver_->review(reductions_);
        queued -= batches.front().steps;
        batches.pop_front();
      }
    }
  }

  void inspect(const space::Binder& bind) override {
    if (try_inspecting(bind)) return;
    refit();
    try_inspecting(bind);
  }

  // Returns false if a halo did not fit.
  bool try_inspecting(const space::Binder& bind) {
    gpu::Queue& queue = context_->queue();
    queue.write_record(partition_.guard(), space::StepGuard{.open = {1}, .overflowed = {0}});
    halos_->exchange();
    const bool fits = queue.read(partition_.guard()).record<space::StepGuard>().overflowed.value == 0;
    if (fits) run_on_chunks(bind_chunks(bind));
    for (std::size_t index = 0; index < partition_.chunks().size(); ++index) {
      queue.write_record(partition_.chunks()[index].particles.header, gpu::Atomic{0},
                         offsetof(space::ListHeader, ghosts));
      queue.clear(halos_->outbox_header(index));
    }
    queue.clear(partition_.guard());
    return fits;
  }

  space::Partition partition_;
  std::unique_ptr<space::Halos> halos_;
  std::vector<Tasks> tasks_;  ///< By phase
  std::uint64_t peak_chunks_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_resident_stepper(const Stepper::Setup& setup) {
  return std::make_unique<ResidentStepper>(setup);
}

}  // namespace myriad::fluid
