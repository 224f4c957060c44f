// A step is one sweep over the pages. Each chunk is drifted, solved and drifted on the scratch list, by the
// kernels that a resident world runs, so the results are the same to the bit.
#include <algorithm>
#include <limits>
#include <utility>

#include "fluid/seeder.hpp"
#include "fluid/sleep.hpp"
#include "solids/solids.hpp"
#include "space/store/histogram.hpp"
#include "space/store/load_balancer.hpp"
#include "space/store/paged_store.hpp"
#include "world/stepper.hpp"

namespace myriad::world {
namespace {

using geometry::CellBox;
using Job = space::PagedStore::Job;

// Cells: the first half of a step, and being pushed off a wall.
constexpr double travel_of_one_step = 0.6;

Box box_around(const Stirrer& stirrer) {
  const auto& [x, y, z] = stirrer.center;
  const double radius = stirrer.radius;
  return {{x - radius, y - radius, z - radius}, {x + radius, y + radius, z + radius}};
}

class PagedStepper final : public Stepper {
 public:
  PagedStepper(gpu::Context& context, const Scene& scene, const WaterLayout& layout,
               const fluid::ModelBuffers& constants, const RecordSource* saved)
      : Stepper(context, layout, constants),
        seed_(geometry::folded_seed(scene.simulation)),
        clock_guard_(context, "guard", sizeof(space::StepGuard)),
        closing_clock_(context, "clock", sizeof(fluid::Clock)),
        turn_(solver_.turn(clock_guard_)),
        publish_step_(solver_.time_step(clock_guard_)),
        store_(context, model_->grid, model_->encoding, layout.limits, layout.pool_bytes,
               static_cast<std::uint64_t>(layout.most_particles) / context.communicator().size(),
               [this] { bound_.reset(); }),
        balancer_(context.communicator().size()) {
    if (scene.simulation.sleep)
      sleep_ = std::make_unique<fluid::Sleep>(context, scene, *model_, layout.emitters, layout.sites);
    saved != nullptr ? load(*saved) : seed(scene);
  }

  std::uint64_t alive() const override { return store_.figures().particles; }
  std::uint64_t held() const override { return store_.held(); }
  space::Store& store() override { return store_; }

  void add_to(Statistics& statistics) const override {
    const space::PagedStore::Figures figures = store_.figures();
    statistics.chunks += balancer_.chunks().size();
    statistics.peak_chunks += balancer_.peak_chunks();
    statistics.paged_bytes += figures.paged_bytes;
    statistics.asleep += figures.asleep;
    statistics.peak_imbalance = balancer_.peak_imbalance();
    statistics.exchanged_bytes = figures.exchanged_bytes;
    statistics.exchange_seconds = figures.exchange_seconds;
  }

  std::uint64_t count_neighbours() override {
    space::PairCounter counter(*context_, model_->variant);
    space::PagedStore::Sweep looking{.cells_per_speed = 0.0F, .only_looks = true};
    LoadBalancer own(context_->communicator().size());
    plan_anew(own);
    for (const space::AssignedChunk& chunk : own.chunks())
      looking.jobs.push_back({.box = chunk.box, .rank = chunk.rank});
    looking.work = [&](const Job&, const space::ChunkRecord& chunk, std::uint64_t slots) {
      const Bound& bound = bind(chunk.table_entries);
      solver_.sorter().sort(bound.solver.sort, slots, chunk.table_entries);
      counter.add(bound.solver.bindings, slots);
    };
    store_.sweep(looking);
    return context_->communicator().sum(counter.total());
  }

  void take_interest_in(const CellBox& cells) override {
    sleep_ ? sleep_->take_interest_in(cells, ticks()) : Stepper::take_interest_in(cells);
  }

  void stir_with(const std::optional<Stirrer>& stirrer) override {
    Stepper::stir_with(stirrer);
    stirred_cells_ = stirrer ? model_->grid.cells_under(box_around(*stirrer)) : CellBox{};
    if (sleep_ && stirrer) sleep_->wake(stirred_cells_, ticks());
  }

  void take_over(const Stepper& elder, std::uint64_t added) override {
    Stepper::take_over(elder, added);
    if (sleep_) sleep_->wake(model_->grid.cells(), ticks());
  }

  void save(const RecordSink& sink) override {
    Stepper::save(sink);
    if (!sleep_) return;
    std::vector<fluid::Sleep::Tile> tiles;
    for (const auto& [at, tile] : sleep_->wet_tiles()) tiles.push_back(tile);
    sink(Record::sleep, bytes_of(sleep_->setting()), std::as_bytes(std::span(tiles)));
  }

 private:
  struct Bound {
    fluid::Solver::Work solver;
    gpu::Dispatch opening_drift;
    gpu::Dispatch closing_drift;
    gpu::Dispatch activity{};
  };

  void seed(const Scene& scene) {
    const fluid::Seeder seeder(*context_, scene, *model_, *constants_, layout_->lattices, layout_->seeds);
    space::PagedStore::Sweep seeding{.salt = seed_};
    balancer_.assign(layout_->plan, [&] { return layout_->predict_histogram(); });
    for (const space::AssignedChunk& chunk : balancer_.chunks())
      seeding.jobs.push_back({.box = chunk.box, .newborns = chunk.capacity, .rank = chunk.rank});
    seeding.work = [&](const Job& job, const auto&, auto) { seeder.fill(job.box, store_.scratch().list()); };
    store_.sweep(seeding);
    start(scene, alive());
    travel_left_ = layout_->plan.free_travel;
    balancer_.note(store_.figures().imbalance);
    if (sleep_) sleep_->start(note_occupied_tiles());
  }

  void load(const RecordSource& saved) {
    // Any even split will do, since the first step sends each page to where it is needed.
    const std::uint64_t share = resume(saved) / context_->communicator().size() + 1;
    std::uint64_t before = 0;
    blocks_of(saved)([&](const space::Block& block) {
      if (std::cmp_equal(before / share, context_->communicator().rank())) store_.add(block);
      before += model_->encoding.count(block);
    });
    store_.count();
    if (!sleep_) return;
    note_occupied_tiles();
    saved(Record::sleep, [&](Bytes bytes) {
      const auto setting = take<fluid::Sleep::Setting>(bytes);
      sleep_->restore(setting, items_of<fluid::Sleep::Tile>(bytes));
    });
    sweep({.work = [](const auto&...) {}});  // What was asleep leaves the GPU again.
  }

  space::Histogram note_occupied_tiles() {
    space::Histogram histogram = space::take_histogram(*context_, store_, layout_->limits.brick_bits);
    for (const space::Bin& bin : histogram)
      for (const glm::ivec3& tile : sleep_->tiles().under(bin.cells)) unsettled_.insert(tile);
    return histogram;
  }

  // Returns the plan's free travel.
  double plan_anew(LoadBalancer& balancer) {
    space::Histogram histogram = space::take_histogram(*context_, store_, layout_->limits.brick_bits);
    const space::Plan plan = space::plan_chunks(model_->grid, layout_->limits, histogram, layout_->newborns);
    balancer.assign(plan, [&] { return std::move(histogram); });
    return plan.free_travel;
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
    const fluid::Tiles& tiles = sleep_->tiles();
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
    space::Plan plan;
    for (const CellBox& box : tiles.cover(unsettled_, layout_->limits, model_->particles_per_cell()))
      plan.chunks.push_back({box});
    balancer_.assign(plan, [&] { return weigh_tiles(); });
    return jobs;
  }

  void sweep(space::PagedStore::Sweep all) {
    if (!sleep_ && (travel_left_ < travel_of_one_step || balancer_.is_uneven()))
      travel_left_ = plan_anew(balancer_);
    if (sleep_) all.jobs = follow_sleep();
    for (const space::AssignedChunk& chunk : balancer_.chunks())
      all.jobs.push_back({.box = chunk.box, .newborns = emitters_.newborns(chunk.box), .rank = chunk.rank});
    if (store_.sweep(all)) travel_left_ = 0;
    balancer_.note(store_.figures().imbalance);
  }

  const Bound& bind(std::uint64_t entries) {
    if (bound_ && solver_.sorter().holds(entries)) return *bound_;
    bound_.reset();
    // With room, since tables grow as the water spreads.
    if (!solver_.sorter().holds(entries))
      entries_ = std::min(entries + entries / 2, layout_->limits.table_entries - 1);
    solver_.reserve(store_.scratch().slots(), entries_);
    const fluid::Solver::Work work =
        solver_.prepare(store_.scratch().bindings() + (sleep_ ? sleep_->bindings() : gpu::Bindings{}));
    bound_ = std::make_unique<Bound>(
        Bound{work, solver_.drift(work.bindings, 0),
              solver_.drift(gpu::Bindings{{"clock", closing_clock_}} + work.bindings, 0)});
    if (sleep_)
      bound_->activity = context_->kernel(fluid::Sleep::shader(model_->variant)).over(0, work.bindings);
    return *bound_;
  }

  void step_chunk(const CellBox& box, std::uint64_t slots, std::uint64_t entries, bool reviews) {
    gpu::Queue& queue = context_->queue();
    const Bound& bound = bind(entries);
    const fluid::Emitters::Work emitters = emitters_.work_on(box, slots, bound.solver.bindings);
    if (sleep_) sleep_->upload_mask(box);
    queue.stage("move");
    queue.run(bound.opening_drift.resized(slots));
    queue.run(emitters.emit);
    solver_.solve(bound.solver, emitters, slots, entries);
    queue.stage("move");
    queue.run(bound.closing_drift.resized(slots));
    if (reviews) sleep_->measure(box, bound.activity.resized(slots));
  }

  // The clock turns twice: to open the step, and with no steps left to close it.
  void step(std::uint64_t number) {
    gpu::Queue& queue = context_->queue();
    const float speed_before = clock_.speed;
    clock_.steps_left = 1;
    clock_.travel_left = std::numeric_limits<float>::max();
    queue.write_record(solver_.clock(), clock_);
    queue.stage("move");
    queue.run(turn_);
    queue.copy({solver_.clock(), sizeof(float), offsetof(fluid::Clock, opening_drift)}, closing_clock_,
               offsetof(fluid::Clock, closing_drift));
    const bool reviews = sleep_ && number % fluid::Sleep::steps_between_reviews == 0;
    const auto work = [&](const Job& job, const space::ChunkRecord& chunk, std::uint64_t slots) {
      step_chunk(job.box, slots, chunk.table_entries, reviews);
    };
    std::vector<gpu::Readback> outcome;
    const auto close = [&] {
      if (context_->communicator().is_spread()) all_reduce();
      step_solids(publish_step_);
      queue.stage("move");
      queue.run(turn_);
      outcome = {queue.read(solver_.clock()), queue.read(constants_->reductions)};
    };
    sweep({.cells_per_speed = 0.5F * model_->record.longest_step / model_->record.support_radius,
           .salt = seed_ + static_cast<std::uint32_t>(number * 0x9E3779B9U),
           .work = work,
           .finish = close});
    clock_ = outcome[0].record<fluid::Clock>();
    reductions_ = outcome[1].record<fluid::StepReductions>();
    travel_left_ -= (speed_before + clock_.speed) * clock_.step / 2 / model_->record.support_radius;
    if (reviews) review_sleep(clock_.goal - clock_.ticks_left());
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
    std::uint32_t left = clock_.steps_left;
    for (std::uint64_t number = steps() + 1; left > 0 && clock_.ticks_left() > 0; ++number, --left) {
      step(number);
      if (clock_.halted() != fluid::Halt::none) break;
    }
    clock_.steps_left = left;
  }

  std::uint32_t seed_;
  gpu::Buffer clock_guard_;
  gpu::Buffer closing_clock_;
  gpu::Dispatch turn_;
  gpu::Dispatch publish_step_;
  std::unique_ptr<Bound> bound_;
  std::uint64_t entries_ = 0;
  space::PagedStore store_;
  LoadBalancer balancer_;
  double travel_left_ = 0;  ///< Cells that a particle may move before the chunks are planned anew
  std::unique_ptr<fluid::Sleep> sleep_;
  std::optional<std::uint64_t> sleep_version_;
  CellBox stirred_cells_;        ///< Under the stirrer
  geometry::CellSet unsettled_;  ///< Tiles that may have particles in pages which are awake
};

}  // namespace

std::unique_ptr<Stepper> make_paged_stepper(gpu::Context& context, const Scene& scene,
                                            const WaterLayout& layout, const fluid::ModelBuffers& constants,
                                            const RecordSource* saved) {
  return std::make_unique<PagedStepper>(context, scene, layout, constants, saved);
}

}  // namespace myriad::world
