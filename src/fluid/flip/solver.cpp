#include "fluid/flip/solver.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/stirrer.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

Solver::Solver(const SolverSetting& setting, const Model& model)
    : context_(setting.context),
      model_(&model),
      constants_(setting.constants),
      emitters_(setting.emitters),
      is_paged_(setting.is_paged),
      stirrer_(*context_, "stirrer", sizeof(geometry::StirrerRecord)),
      coupling_(*context_, constants_->solids),
      shapes_(*context_, model, *emitters_),
      transfers_(*context_, model, *emitters_, constants_->solids),
      fields_(std::make_unique<Fields>(*context_, model, model.tiles_for(*setting.wet))) {}

const GridStep& Solver::grid_step(const gpu::Bindings& shared) {
  if (!grid_step_)
    grid_step_ = std::make_unique<GridStep>(*context_, *model_, *fields_,
                                            shared + gpu::Bindings{{"stirrer", stirrer_}}, *emitters_,
                                            shapes_, coupling_);
  return *grid_step_;
}

// On one rank an iteration that is not needed costs less than asking, but ranks would still send its halos.
bool Solver::solve_and_wait(const gpu::Bindings& shared) {
  const std::optional<std::uint32_t> taken = grid_step(shared).solve_and_wait(
      context_->communicator().is_spread() ? std::max(last_iterations_, 2U) - 1 : queued_iterations_);
  last_iterations_ = taken.value_or(last_iterations_);
  return taken.has_value();
}

space::Phases Solver::phases() {
  const auto clear = [this](const gpu::Bindings& shared, bool /*may_wait*/) {
    ++steps_begun_;
    grid_step(shared).clear();
    return true;
  };
  const auto reserve_newborns = [this](const gpu::Bindings& chunk) {
    return transfers_.reserve_newborns(chunk);
  };
  // The chunks share one sorted list, so each must use it at once. Pages stay as they are in this sweep.
  const auto to_grid = [this](const gpu::Bindings& chunk) -> space::ChunkTask {
    return [this, sort = transfers_.sort(*fields_, chunk), keep = transfers_.keep_sorted(*fields_, chunk),
            fill = transfers_.to_grid(*fields_, chunk)](const space::ChunkVisit& visit) {
      sort(visit);
      if (!is_paged_) keep(visit);
      fill(visit);
    };
  };
  const auto solve = [this](const gpu::Bindings& shared, bool may_wait) {
    if (may_wait) return solve_and_wait(shared);
    grid_step(shared).solve(queued_iterations_);
    return true;
  };
  // Pages do not keep the order of that sort, and particles that are out of order read the grid slowly.
  const auto tidy = [this](const gpu::Bindings& chunk) -> space::ChunkTask {
    constexpr std::uint64_t steps_between_sorts = 4;
    return [this, sort = transfers_.sort(*fields_, chunk),
            keep = transfers_.keep_sorted(*fields_, chunk)](const space::ChunkVisit& visit) {
      if (!is_paged_ || steps_begun_ % steps_between_sorts != 1) return;
      sort(visit);
      keep(visit);
    };
  };
  const auto advect = [this](const gpu::Bindings& chunk) {
    return transfers_.advect(*fields_, chunk + coupling_.bindings(), coupling_.spray_windows());
  };
  const auto occupy_shapes = [this](const gpu::Bindings& chunk) { return shapes_.occupy(chunk); };
  const auto fill_shapes = [this](const gpu::Bindings& chunk) { return shapes_.emit(chunk); };
  return {{.run_once = clear},
          {.bind = reserve_newborns, .needs_halo = true, .writes = false},
          {.bind = occupy_shapes, .writes = false, .reductions = {[this] { shapes_.share_over_ranks(); }}},
          {.bind = to_grid, .writes = false},
          {.run_once = solve},
          {.bind = tidy},
          {.bind = fill_shapes},
          {.bind = advect,
           .reductions = {[this] { constants_->reduce_over_ranks(); }, [this] { coupling_.pool_spray(); }},
           .finish = [this](const gpu::Bindings& shared) { grid_step(shared).take_spray(); }}};
}

// An iteration that is not needed costs only its dispatches, and one too few costs the whole step.
void Solver::review(const StepReductions& reductions) {
  if (reductions.peak_iterations > 0)
    queued_iterations_ = std::min(
        static_cast<std::uint32_t>(std::ceil(1.1F * reductions.peak_iterations)) + 1, max_iterations);
}

void Solver::make_room() {
  const space::TileCounts counts = fields_->grid().read_counts();
  if (counts.overflowed.value == 0) return;
  const space::TileTotals had = fields_->grid().capacity();
  grid_step_.reset();
  fields_.reset();
  has_spare_room_ = false;
  context_->queue().finish();
  const auto grown_by = [&](double factor) {
    const auto grown = [&](std::uint32_t wanted, std::uint32_t capacity) {
      return std::max(static_cast<std::uint32_t>(factor * wanted) + 1, capacity + 1);
    };
    return space::TileTotals{grown(counts.fine.value, had.fine), grown(counts.coarse.value, had.coarse),
                             grown(2 * counts.marked.value, had.marked)};
  };
  // Growing costs part of a step, which matters only to a world that is fast. A paged one wants the memory.
  const bool has_plenty = !is_paged_ && Fields::bytes_for(*model_, grown_by(1.5)) <
                                            0.7 * static_cast<double>(context_->memory().available());
  fields_ = std::make_unique<Fields>(*context_, *model_, grown_by(has_plenty ? 1.5 : 1.05));
}

// A dam break spreads over two or three times the tiles that it starts with.
space::TileTotals Solver::ample_tiles() const {
  constexpr std::uint32_t factor = 3;
  const space::TileTotals had = fields_->grid().capacity();
  const double all = model_->extent.tiles_around({glm::ivec3(0), model_->extent.cells}).volume();
  const double growth = std::clamp(all / had.fine, 1.0, double{factor});
  const auto grown = [&](std::uint32_t count) { return static_cast<std::uint32_t>(growth * count); };
  return {grown(had.fine), grown(had.coarse), grown(had.marked)};
}

bool Solver::wants_spare_room() const {
  constexpr double most_bytes = 512 << 20;
  if (has_spare_room_ || ample_tiles().fine == fields_->grid().capacity().fine) return false;
  // Then its lists fit a binding too.
  const double room = std::min({most_bytes, 0.25 * static_cast<double>(context_->memory().available()),
                                16.0 * static_cast<double>(context_->max_binding_bytes())});
  return Fields::bytes_for(*model_, ample_tiles()) <= room;
}

void Solver::take_spare_room() {
  if (!wants_spare_room()) return;
  const space::TileTotals tiles = ample_tiles();
  grid_step_.reset();
  fields_.reset();
  fields_ = std::make_unique<Fields>(*context_, *model_, tiles);
  has_spare_room_ = true;
}

void Solver::set_stirrer(const std::optional<Stirrer>& stirrer) {
  geometry::StirrerRecord record;
  if (stirrer) {
    record = geometry::StirrerRecord::of(*stirrer, model_->grid);
    // What it drives against a wall shoots out several times faster.
    const auto limit = static_cast<float>(model_->reference_speed / 4);
    record.velocity *= limit / std::max(glm::length(glm::vec3(record.velocity)), limit);
  }
  context_->queue().write_record(stirrer_, record);
}

}  // namespace myriad::fluid::flip
