// Steps are queued in batches. The host reads the clock a batch behind, and steps in only when the GPU has
// halted.
#include <algorithm>
#include <deque>
#include <numeric>

#include "fluid/seeder.hpp"
#include "space/store/halos.hpp"
#include "space/store/histogram.hpp"
#include "world/stepper.hpp"

namespace myriad::world {
namespace {

using fluid::Halt;

// Steps queued behind a halt do nothing, but are not free.
constexpr std::uint64_t max_steps_per_batch = 8;
constexpr std::uint64_t max_slots_per_batch = std::uint64_t{1} << 25;
constexpr std::size_t batches_in_flight = 2;
constexpr std::uint64_t max_recorded_steps = 1024;

class ResidentStepper final : public Stepper {
 public:
  ResidentStepper(gpu::Context& context, const Scene& scene, const WaterLayout& layout,
                  const fluid::ModelBuffers& constants, const RecordSource* saved)
      : Stepper(context, layout, constants),
        partition_(context, layout.model.grid, layout.limits,
                   saved != nullptr ? plan_for(*saved) : layout.plan, layout.newborns),
        turn_(solver_.turn(partition_.guard())),
        publish_step_(solver_.time_step(partition_.guard())) {
    if (saved != nullptr) {
      const std::uint64_t living = resume(*saved);
      partition_.load(blocks_of(*saved));
      count_as_alive(living);
    } else {
      const fluid::Seeder seeder(context, scene, layout.model, constants, layout.lattices, layout.seeds);
      for (const space::Chunk& chunk : partition_.chunks()) seeder.fill(chunk.box, chunk.particles);
      const std::vector<std::uint32_t> counts = partition_.counts();
      start(scene, std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}));
    }
    prepare_chunks();
  }

  std::uint64_t alive() const override { return seeded() + emitted() - reductions_.removed.value; }
  space::Store& store() override { return partition_; }

  void add_to(Statistics& statistics) const override {
    statistics.chunks += work_.size();
    statistics.peak_chunks += peak_chunks_;
  }

  void take_over(const Stepper& elder, std::uint64_t added) override {
    const std::uint64_t living = alive();
    Stepper::take_over(elder, added);
    count_as_alive(living);
  }

  std::uint64_t count_neighbours() override {
    if (const auto pairs = try_counting()) return *pairs;
    refit();
    return try_counting().value_or(0);
  }

 private:
  struct ChunkWork {
    std::uint64_t slots;
    std::uint64_t entries;
    fluid::Solver::Work solver;
    fluid::Emitters::Work emitters;
    gpu::Dispatch drift;
  };

  void count_as_alive(std::uint64_t living) {
    reductions_.removed.value = static_cast<std::uint32_t>(seeded() + emitted() - living);
    context_->queue().write_record(constants_->reductions, reductions_);
  }

  space::Plan plan_for(const RecordSource& saved) const {
    return space::plan_chunks(
        model_->grid, layout_->limits,
        space::take_histogram(model_->encoding, blocks_of(saved), layout_->limits.brick_bits),
        layout_->newborns);
  }

  void prepare_chunks() {
    const space::Plan& plan = partition_.plan();
    solver_.reserve(plan.largest_capacity(), plan.largest_table(model_->grid, space::halo_cells));
    halos_ = std::make_unique<space::Halos>(*context_, partition_, solver_.sorter().bindings());
    for (const space::Chunk& chunk : partition_.chunks()) {
      const std::uint64_t slots = chunk.particles.capacity();
      const fluid::Solver::Work work = solver_.prepare(
          chunk.bindings() + gpu::Bindings{{"guard", partition_.guard()},
                                           {"source_header", halos_->outbox_header(work_.size())}});
      work_.push_back({slots, chunk.layout.table_entries, work,
                       emitters_.work_on(chunk.box, slots, work.bindings),
                       solver_.drift(work.bindings, slots)});
    }
    peak_chunks_ = std::max<std::uint64_t>(peak_chunks_, work_.size());
    clock_.halt = 0;
    // The tenth of a cell allows for rounding, and for being pushed off a wall.
    clock_.travel_left = static_cast<float>(plan.free_travel - 0.1);
  }

  void refit() {
    work_.clear();
    halos_.reset();
    partition_.refit();
    prepare_chunks();
  }

  void turn() {
    gpu::Queue& queue = context_->queue();
    queue.stage("move");
    queue.run(turn_);
    for (const ChunkWork& work : work_) queue.run(work.drift);
  }

  // Whatever can overflow comes before any chunk is changed.
  void solve() {
    halos_->exchange();
    for (const ChunkWork& work : work_) context_->queue().run(work.emitters.emit);
    for (const ChunkWork& work : work_) solver_.solve(work.solver, work.emitters, work.slots, work.entries);
    step_solids(publish_step_);
  }

  void open() {
    context_->queue().write_record(solver_.clock(), clock_);
    turn();
  }

  void queue_steps(std::uint64_t steps) {
    for (std::uint64_t step = 0; step < steps; ++step) {
      solve();
      turn();
    }
  }

  void run() override {
    open();
    run_on();
  }

  // With some to spare, since steps shorten as the water gathers speed.
  void record() override {
    open();
    queue_steps(std::min(steps_expected() + steps_expected() / 16 + 1, max_recorded_steps));
  }

  void run_after_record() override {
    const gpu::Readback clock = context_->queue().read(solver_.clock());
    reductions_ = context_->queue().read(constants_->reductions).record<fluid::StepReductions>();
    clock_ = clock.record<fluid::Clock>();
    run_on();
  }

  void run_on() {
    gpu::Queue& queue = context_->queue();
    run_until_halted_or_done();
    while (clock_.halted() == Halt::refit) {
      refit();
      queue.write_record(solver_.clock(), clock_);
      queue.write_record(partition_.guard(),
                         space::StepGuard{.open = {clock_.step_ticks != 0 ? 1U : 0U}, .overflowed = {0}});
      run_until_halted_or_done();
    }
  }

  std::uint64_t steps_expected() const {
    if (clock_.halted() != Halt::none) return 0;
    return std::min<std::uint64_t>(clock_.steps_left,
                                   gpu::divide_rounding_up(clock_.ticks_left(), clock_.allowed_ticks));
  }

  void run_until_halted_or_done() {
    struct Batch {
      std::uint64_t steps;
      gpu::Readback clock;
      gpu::Readback reductions;
    };
    std::uint64_t slots = 1;
    for (const ChunkWork& work : work_) slots += work.slots;
    const std::uint64_t batch_steps =
        std::clamp<std::uint64_t>(max_slots_per_batch / slots, 1, max_steps_per_batch);
    gpu::Queue& queue = context_->queue();
    std::deque<Batch> batches;
    std::uint64_t queued = 0;
    while (steps_expected() > 0 || !batches.empty()) {
      if (steps_expected() > queued && batches.size() < batches_in_flight) {
        const std::uint64_t steps = std::min(steps_expected() - queued, batch_steps);
        queue_steps(steps);
        batches.push_back({steps, queue.read(solver_.clock()), queue.read(constants_->reductions)});
        queue.submit();
        queued += steps;
      } else {
        clock_ = batches.front().clock.record<fluid::Clock>();
        reductions_ = batches.front().reductions.record<fluid::StepReductions>();
        queued -= batches.front().steps;
        batches.pop_front();
      }
    }
  }

  // Empty if a halo did not fit.
  std::optional<std::uint64_t> try_counting() {
    gpu::Queue& queue = context_->queue();
    space::PairCounter counter(*context_, model_->variant);
    queue.write_record(partition_.guard(), space::StepGuard{.open = {1}, .overflowed = {0}});
    halos_->exchange();
    for (std::size_t index = 0; index < work_.size(); ++index) {
      const ChunkWork& work = work_[index];
      solver_.sorter().sort(work.solver.sort, work.slots, work.entries);
      counter.add(work.solver.bindings, work.slots);
      queue.write_record(partition_.chunks()[index].particles.header, gpu::Atomic{0},
                         offsetof(space::ListHeader, ghosts));
      queue.clear(halos_->outbox_header(index));
    }
    const gpu::Readback guard = queue.read(partition_.guard());
    queue.clear(partition_.guard());
    if (guard.record<space::StepGuard>().overflowed.value != 0) return std::nullopt;
    return counter.total();
  }

  space::Partition partition_;
  gpu::Dispatch turn_;
  gpu::Dispatch publish_step_;
  std::unique_ptr<space::Halos> halos_;
  std::vector<ChunkWork> work_;
  std::uint64_t peak_chunks_ = 0;
};

}  // namespace

std::unique_ptr<Stepper> make_resident_stepper(gpu::Context& context, const Scene& scene,
                                               const WaterLayout& layout,
                                               const fluid::ModelBuffers& constants,
                                               const RecordSource* saved) {
  return std::make_unique<ResidentStepper>(context, scene, layout, constants, saved);
}

}  // namespace myriad::world
