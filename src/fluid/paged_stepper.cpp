// Each run of chunk phases is one sweep over the pages. A chunk is worked on in the scratch list, by the
// kernels that a resident world runs, so the results are the same to the bit.
#include <algorithm>
#include <utility>

#include "fluid/seeder.hpp"
#include "fluid/sleep.hpp"
#include "fluid/stepper.hpp"
#include "solids/solids.hpp"
#include "space/store/histogram.hpp"
#include "space/store/load_balancer.hpp"
#include "space/store/paged_store.hpp"

namespace myriad::fluid {
namespace {

using geometry::CellBox;
using Job = space::PagedStore::Job;

// Cells: the first half of a step or the reach of a weight on a grid, and being pushed off a wall.
constexpr double travel_of_one_step = 0.6;
// Cells: more than any step takes, so that the GPU only counts.
constexpr float ample_travel = 16;

Box box_around(const Stirrer& stirrer) {
  const auto& [x, y, z] = stirrer.center;
  const double radius = stirrer.radius;
  return {{x - radius, y - radius, z - radius}, {x + radius, y + radius, z + radius}};
}

class PagedStepper final : public Stepper {
 public:
  explicit PagedStepper(const Setup& setup)
      : Stepper(setup),
        seed_(geometry::folded_seed(setup.setting->scene->simulation)),
        clock_guard_(*context_, "guard", sizeof(space::StepGuard)),
        store_(*context_, model_->grid, model_->encoding, layout_->limits, layout_->pool_bytes,
               static_cast<std::uint64_t>(layout_->most_particles) / context_->communicator().size(),
               [this] { tasks_.clear(); }),
        balancer_(context_->communicator(), model_->grid, layout_->limits.table.seams) {
    const Scene& scene = *setup.setting->scene;
    bind_clock(clock_guard_);
    if (model_->sleeps)
      sleep_ = std::make_unique<Sleep>(*context_, scene, *model_, layout_->emitters, layout_->sites);
    setup.setting->saved != nullptr ? load(*setup.setting->saved) : seed(scene);
  }

  std::uint64_t alive() const override { return store_.totals().particles; }
  space::Store& store() override { return store_; }

  void add_to(Statistics& statistics) const override {
    Stepper::add_to(statistics);
    const space::PagedStore::Totals totals = store_.totals();
    statistics.chunks += balancer_.chunks().size();
    statistics.peak_chunks += balancer_.peak_chunks();
    statistics.paged_bytes += totals.paged_bytes;
    statistics.asleep += totals.asleep;
    statistics.peak_imbalance = balancer_.peak_imbalance();
    statistics.exchanged_bytes = totals.exchanged_bytes;
    statistics.exchange_seconds = totals.exchange_seconds;
  }

  void take_interest_in(const CellBox& cells) override {
    sleep_ ? sleep_->take_interest_in(cells, ticks()) : Stepper::take_interest_in(cells);
  }

  void set_stirrer(const std::optional<Stirrer>& stirrer) override {
    Stepper::set_stirrer(stirrer);
    stirred_cells_ = stirrer ? model_->grid.cells_under(box_around(*stirrer)) : CellBox{};
    if (sleep_ && stirrer) sleep_->wake(stirred_cells_, ticks());
  }

  void take_over(const Stepper& elder, std::uint64_t added) override {
    Stepper::take_over(elder, added);
    if (sleep_) sleep_->wake(model_->grid.cells(), ticks());
  }

  void save(const system::RecordSink& sink) override {
    Stepper::save(sink);
    if (sleep_ && context_->communicator().is_root()) sleep_->save(sink);
  }

 protected:
  std::uint64_t held() const override { return store_.held(); }

 private:
  // Returns the plan's free travel.
  double plan_seeding() {
    const ranks::Communicator& communicator = context_->communicator();
    if (!communicator.is_spread()) {
      balancer_.assign(layout_->plan.chunks, {});
      return layout_->plan.free_travel;
    }
    const space::Histogram all = layout_->predict_histogram();
    const auto start_of = [&](int rank) {
      return all.begin() + std::ssize(all) * rank / communicator.size();
    };
    return balancer_.plan(layout_->limits, {start_of(communicator.rank()), start_of(communicator.rank() + 1)},
                          layout_->newborns);
  }

  void seed(const Scene& scene) {
    const Seeder seeder(*context_, scene, *constants_, *layout_);
    space::PagedStore::Sweep seeding{.salt = seed_};
    travel_left_ = plan_seeding();
    for (const space::AssignedChunk& chunk : balancer_.chunks())
      seeding.jobs.push_back({.box = chunk.box, .newborns = chunk.capacity, .rank = chunk.rank});
    seeding.work = [&](const Job& job, const auto&, auto) { seeder.fill(job.box, store_.scratch().list()); };
    store_.sweep(seeding);
    start(scene, alive());
    balancer_.note(store_.totals().imbalance);
    if (sleep_) sleep_->start(note_occupied_tiles());
  }

  void load(const system::RecordSource& saved) {
    // Any even split will do, since the first step sends each page to where it is needed.
    const std::uint64_t share = resume(saved) / context_->communicator().size() + 1;
    std::uint64_t before = 0;
    blocks_of(saved, [&](std::uint64_t particles) {
      return std::cmp_equal(std::exchange(before, before + particles) / share,
                            context_->communicator().rank());
    })([&](const space::Block& block) { store_.add(block); });
    store_.count();
    if (!sleep_) return;
    note_occupied_tiles();
    sleep_->load(saved);
    sweep({.work = [](const auto&...) {}});  // What was asleep leaves the GPU again.
  }

  space::Histogram note_occupied_tiles() {
    space::Histogram histogram = space::take_histogram(*context_, store_, layout_->limits.brick_bits);
    for (const space::Bin& bin : histogram)
      for (const glm::ivec3& tile : sleep_->tiles().under(bin.cells)) unsettled_.insert(tile);
    return histogram;
  }

  // Returns the plan's free travel.
  double plan_anew(space::LoadBalancer& balancer) {
    return balancer.plan(layout_->limits,
                         space::take_own_histogram(*context_, store_, layout_->limits.brick_bits),
                         layout_->newborns);
  }

  // A histogram would fetch what sleeps, so each tile that is wet and awake counts the same.
  space::Histogram weigh_tiles() const {
    space::Histogram histogram;
    for (const glm::ivec3& tile : sleep_->awake())
      if (sleep_->wet_tiles().contains(tile))
        histogram.push_back({sleep_->tiles().cells_of({tile, tile + 1}), 1});
    return histogram;
  }

  // Returns the jobs of the tiles that fall asleep.
  std::vector<Job> follow_sleep() {
    if (std::exchange(sleep_version_, sleep_->version()) == sleep_->version()) return {};
    const Tiles& tiles = sleep_->tiles();
    std::vector<Job> jobs;
    for (const glm::ivec3& tile : unsettled_) {
      if (sleep_->awake().contains(tile)) continue;
      for (const CellBox& box : tiles.cover({tile}, layout_->limits, model_->particles_per_cell()))
        jobs.push_back({.box = box, .falls_asleep = true, .rank = balancer_.next_in_turn()});
    }
    for (const glm::ivec3& tile : sleep_->awake())
      if (!unsettled_.contains(tile))
        store_.wake(space::owned_cells(model_->grid, tiles.cells_of({tile, tile + 1})));
    unsettled_ = sleep_->awake();
    std::vector<space::PlannedChunk> chunks;
    for (const CellBox& box : tiles.cover(unsettled_, layout_->limits, model_->particles_per_cell()))
      chunks.push_back({box});
    balancer_.assign(chunks, context_->communicator().is_spread() ? weigh_tiles() : space::Histogram{});
    return jobs;
  }

  // Only a sweep that writes can put pages to sleep.
  void settle_sleep() {
    if (sleep_version_ != sleep_->version()) sweep({.work = [](const auto&...) {}});
  }

  void look_at_sleepers() {
    for (std::size_t index = 0; index < phases_.size(); ++index) {
      const space::Store::Filter wanted =
          phases_[index].wanted_sleepers ? phases_[index].wanted_sleepers() : nullptr;
      if (!wanted) continue;
      settle_sleep();
      store_.visit_asleep(wanted, [&](const space::Piece& piece) {
        bind_tasks(entries_);
        tasks_[index]({piece.cells, piece.slots, 0});
      });
    }
  }

  void sweep(space::PagedStore::Sweep all) {
    if (sleep_ && all.only_looks) settle_sleep();
    if (sleep_) all.jobs = follow_sleep();
    for (const space::AssignedChunk& chunk : balancer_.chunks())
      all.jobs.push_back({.box = chunk.box, .newborns = emitters_.newborns(chunk.box), .rank = chunk.rank});
    if (store_.sweep(all)) travel_left_ = 0;
    balancer_.note(store_.totals().imbalance);
  }

  gpu::Bindings scratch_bindings() const {
    return store_.scratch().bindings() + shared_bindings() + (sleep_ ? sleep_->bindings() : gpu::Bindings{});
  }

  void bind_tasks(std::uint64_t entries) {
    if (!tasks_.empty() && entries <= entries_) return;
    tasks_.clear();
    // With room, since tables grow as the water spreads.
    if (entries > entries_) entries_ = std::min(entries + entries / 2, layout_->limits.table_entries - 1);
    solver_->reserve(store_.scratch().slots(), entries_);
    for (const space::Phase& phase : phases_)
      tasks_.push_back(phase.bind ? phase.bind(scratch_bindings()) : nullptr);
    if (!sleep_) return;
    tasks_.emplace_back(
        [this, activity = context_->kernel(Sleep::shader(model_->variant)).over(0, scratch_bindings())](
            const space::ChunkVisit& visit) { sleep_->measure(visit.box, activity.resized(visit.slots)); });
  }

  void inspect(const space::Binder& bind) override {
    space::PagedStore::Sweep looking{.cells_per_speed = 0.0F, .only_looks = true};
    space::LoadBalancer own = balancer_;  // Which cuts along the same axes
    plan_anew(own);
    for (const space::AssignedChunk& chunk : own.chunks())
      looking.jobs.push_back({.box = chunk.box, .rank = chunk.rank});
    looking.work = [&](const Job& job, const space::ChunkRecord& chunk, std::uint64_t slots) {
      bind_tasks(chunk.table_entries);
      bind(scratch_bindings())({job.box, slots, chunk.table_entries});
    };
    store_.sweep(looking);
  }

  // Takes the phases from `first` up to `end`. After the last of all it ends the step.
  void sweep_phases(std::size_t first, std::size_t end, std::uint64_t number) {
    const std::span<const space::Phase> phases = std::span(phases_).subspan(first, end - first);
    const bool is_last = end == phases_.size();
    const bool reviews = is_last && sleep_ && number % Sleep::steps_between_reviews == 0;
    space::PagedStore::Sweep all{.salt = seed_ + static_cast<std::uint32_t>(number * 0x9E3779B9U),
                                 .only_looks = std::ranges::none_of(phases, &space::Phase::writes)};
    if (std::ranges::any_of(phases, &space::Phase::needs_halo))
      all.cells_per_speed =
          phases.front().straddles_steps ? 0.5F * model_->record.longest_step / model_->record.cell_width : 0;
    all.work = [&](const Job& job, const space::ChunkRecord& chunk, std::uint64_t slots) {
      const space::ChunkVisit visit{job.box, slots, chunk.table_entries};
      bind_tasks(visit.entries);
      if (sleep_) sleep_->upload_mask(visit.box);
      for (std::size_t index = first; index < end; ++index) tasks_[index](visit);
      if (is_last && phases_.front().straddles_steps) tasks_.front()(visit);
      if (reviews) tasks_.back()(visit);
    };
    std::vector<gpu::Readback> outcome;
    all.finish = [&] {
      for (const space::Phase& phase : phases) {
        for (const auto& reduce : phase.reductions)
          if (context_->communicator().is_spread()) reduce();
        if (phase.finish) phase.finish(clock_bindings());
      }
      if (!is_last) return;
      end_step();
      advance_device_clock();
      outcome = {context_->queue().read(clock_buffer_), context_->queue().read(constants_->reductions)};
    };
    sweep(all);
    if (!is_last) return;
    device_clock_ = outcome[0].record<DeviceClock>();
    reductions_ = outcome[1].record<StepReductions>();
    solver_->review(reductions_);
    travel_left_ -= ample_travel - device_clock_.travel_left;
    if (reviews) review_sleep(device_clock_.goal - device_clock_.ticks_left());
  }

  // The device's clock advances twice: to open the step, and with no steps left to close it. Returns false if
  // the step is to be taken again.
  bool try_step(std::uint64_t number) {
    // Not between its sweeps, since a rank has the solver's grid only where its chunks were in the first.
    if (!sleep_ && (travel_left_ < travel_of_one_step || balancer_.is_uneven()))
      travel_left_ = plan_anew(balancer_);
    device_clock_.steps_left = 1;
    device_clock_.travel_left = ample_travel;
    context_->queue().write_record(clock_buffer_, device_clock_);
    advance_device_clock();
    std::size_t first = 0;
    for (std::size_t index = 0; index < phases_.size(); ++index) {
      if (!phases_[index].run_once) continue;
      if (first < index) sweep_phases(first, index, number);
      if (!phases_[index].run_once(clock_bindings(), true)) return false;
      first = index + 1;
    }
    if (sleep_) look_at_sleepers();
    sweep_phases(first, phases_.size(), number);
    return true;
  }

  // Sleeping water would not bear a solid, so none sleeps near one that can move.
  void review_sleep(std::uint64_t ticks) {
    if (constants_->solids != nullptr)
      for (const Box& box : constants_->solids->read_moving_boxes())
        sleep_->stir(model_->grid.cells_under(box), ticks);
    sleep_->stir(stirred_cells_, ticks);
    sleep_->review(ticks);
  }

  void run() override {
    std::uint32_t left = device_clock_.steps_left;
    for (std::uint64_t number = clock_->steps + 1;
         left > 0 && device_clock_.ticks_left() > 0 && device_clock_.is_paused == 0; ++number, --left) {
      while (!try_step(number)) {
        context_->queue().clear(clock_guard_);
        tasks_.clear();
        solver_->make_room();
      }
      if (device_clock_.halted() != Halt::none) break;
    }
    device_clock_.steps_left = left;
  }

  std::uint32_t seed_;
  gpu::Buffer clock_guard_;
  std::vector<space::ChunkTask> tasks_;  ///< By phase, and then sleep's; empty until they are bound
  std::uint64_t entries_ = 0;
  space::PagedStore store_;
  space::LoadBalancer balancer_;
  double travel_left_ = 0;  ///< Cells that a particle may move before the chunks are planned anew
  std::unique_ptr<Sleep> sleep_;
  std::optional<std::uint64_t> sleep_version_;
  CellBox stirred_cells_;        ///< Under the stirrer
  geometry::CellSet unsettled_;  ///< Tiles that may have particles in pages which are awake
};

}  // namespace

std::unique_ptr<Stepper> make_paged_stepper(const Stepper::Setup& setup) {
  return std::make_unique<PagedStepper>(setup);
}

}  // namespace myriad::fluid
