#include "fluid/flip/grid_step.hpp"

#include "fluid/flip/multigrid.hpp"
#include "fluid/flip/stress_solve.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

namespace route = space::route;

GridStep::GridStep(gpu::Context& context, const Model& model, const Fields& fields,
                   const gpu::Bindings& shared, const Emitters& emitters, const ShapeEmitters& shapes,
                   const SolidCoupling& coupling)
    : context_(&context),
      solve_(context, "pressure solve", sizeof(SolveRecord)),
      datum_(context, "pressure solve", sizeof(float)),
      sums_(context),
      ghosts_(context.communicator().is_spread()
                  ? std::make_unique<space::GhostExchange>(context, fields.grid())
                  : nullptr),
      kernels_(context, model, fields,
               shared + coupling.bindings() +
                   gpu::Bindings{{"solve", solve_}, {"datum_bits", datum_}, {"exact_sums", sums_.buffer()}},
               ghosts_.get()),
      tiles_(fields.grid().kernels(shared)),
      shapes_(shapes.kernels(shared)),
      opening_(kernels_.opening()),
      assembly_(assembly(model, emitters, shapes)),
      evening_(v_cycle(kernels_, "excess", "potential", Coarser::to_make)),
      iteration_(v_cycle(kernels_, "residual", "correction", Coarser::made)),
      projection_(projection(coupling)),
      lead_pistons_(coupling.piston_leader(kernels_)),
      move_solids_(coupling.mover(kernels_, shared)),
      take_spray_(coupling.spray_taker(kernels_)) {
  const bool is_thick = model.shaders.thick;
  for (const gpu::Bindings& inlet : emitters.inlets())
    open_inlets_.push_back(kernels_.over("open_inlet", 1, inlet));
  if (is_thick) stresses_ = stress_solve(kernels_, model, coupling);
  append(is_thick ? stresses_ : assembly_, coupling.kernels_of(Stage::predict, kernels_));

  Tasks descent{kernels_.over_tiles("multiply"), kernels_.among_ranks([this] { sums_.pool(); })};
  append(descent, coupling.kernels_of(Stage::iterate, kernels_));
  append(descent, {kernels_.over("choose_step", 1), kernels_.over_tiles("descend")});
  append(iteration_, descent);
  if (is_thick) append(stresses_, descent);
}

Tasks GridStep::assembly(const Model& model, const Emitters& emitters, const ShapeEmitters& shapes) {
  const Variant& variant = model.shaders;
  Tasks all{
      kernels_.exchange(
          {{route::shared, {"transferred"}}, {route::shared, kernels_.fields().of_materials()}}),
      kernels_.exchange({{route::double_rim, {"transferred"}}, {route::rim, {"shares", "carried_normal"}}})};
  if (variant.materials) all.emplace_back(kernels_.over_cells("materials/blend"));
  const space::GhostRoute blurred = variant.capillary ? route::triple_rim : route::rim;
  append(all,
         {kernels_.over_cells_and_exchange("measure", {{route::rim, {"measures"}}, {blurred, {"blends"}}}),
          kernels_.over_cells_and_exchange("classify", {{blurred, {"classes"}}})});
  if (variant.capillary)
    append(all, {kernels_.over_cells_and_exchange("materials/curvatures", {{route::faces, {"curvatures"}}}),
                 kernels_.over_cells_and_exchange("materials/jumps", {{route::faces, {"jumps"}}})});
  const char* forced = variant.thick ? "unstressed" : "predicted";
  append(all, forces(model, forced));
  append(all, {kernels_.over_tiles("assemble", 0, kernels_.fields().bind_as("predicted", forced)),
               kernels_.exchange({{route::rim, {"cells"}}}), kernels_.among_ranks([this] { sums_.pool(); }),
               kernels_.over("begin_solve", 1), kernels_.over_tiles("balance")});
  const auto add_mouths = [&](const std::string& name) {
    for (const gpu::Bindings& emitter : emitters.discs())
      all.emplace_back(kernels_.over_tiles(name, 0, emitter));
    for (const gpu::Bindings& shape : shapes.mouths())
      all.emplace_back(kernels_.over_tiles(name + " shaped", 0, shape));
  };
  add_mouths("mouth");
  if (variant.thick) add_mouths("materials/nozzle");
  if (!emitters.inlets().empty()) all.emplace_back(kernels_.over_tiles("inflow"));
  return all;
}

// A sweep does not read those before the first, so any field may stand for them.
Tasks GridStep::forces(const Model& model, const char* field) {
  Tasks all;
  for (std::uint32_t sweep = 0; sweep < model.viscous_sweeps; ++sweep) {
    const auto result = [&](std::uint32_t back) {
      const std::array in_turn{field, "second_sweep", "third_sweep"};
      return back > sweep ? "transferred" : in_turn.at((model.viscous_sweeps - 1 - sweep + back) % 3);
    };
    const Fields& fields = kernels_.fields();
    const gpu::Bindings number{{"sweep", kernels_.constants(glm::uvec2(sweep, model.viscous_sweeps))}};
    all.push_back(kernels_.over_cells_and_exchange("predict", {{route::faces, {result(0)}}},
                                                   number + fields.bind_as("predicted", result(0)) +
                                                       fields.bind_as("last_sweep", result(1)) +
                                                       fields.bind_as("sweep_before", result(2))));
  }
  return all;
}

Tasks GridStep::projection(const SolidCoupling& coupling) {
  Tasks all{kernels_.over("end_solve", 1), kernels_.over_tiles("check_solve"),
            kernels_.exchange({{route::faces, {"pressure"}}}), kernels_.among_ranks([this] { pool_datum(); }),
            kernels_.over_cells("project")};
  if (kernels_.variant().thick) all.emplace_back(kernels_.over_cells("materials/stress_changes"));
  append(all, coupling.kernels_of(Stage::finish, kernels_));
  append(all,
         {kernels_.exchange({{route::rim, {"changes_x", "changes_y", "changes_z", "wet_pressure"}}}),
          kernels_.over_cells_and_exchange("extend", {{route::rim,
                                                       {"faces_x", "faces_y", "faces_z", "shown_pressure",
                                                        "normal_changes", "shear_changes"}}})});
  return all;
}

// See "fluid/flip/datum.wgsl".
void GridStep::pool_datum() const {
  gpu::Queue& queue = context_->queue();
  queue.write_record(datum_, context_->communicator().min(queue.read(datum_).record<std::int32_t>()));
}

void GridStep::clear() const {
  context_->queue().stage("tiles");
  context_->queue().run(tiles_.clear);
  context_->queue().run(open_inlets_);
  lead_pistons_();
  context_->queue().run(shapes_.survey);
}

void GridStep::prepare() const {
  gpu::Queue& queue = context_->queue();
  queue.stage("tiles");
  queue.run(tiles_.close);
  queue.stage("assembly");
  run(queue, assembly_);
  queue.stage("density");
  run(queue, evening_);
  if (stresses_.empty()) return;
  queue.stage("stress");
  run(queue, stresses_);
}

void GridStep::iterate(std::uint32_t iterations) const {
  context_->queue().stage("pressure");
  for (std::uint32_t done = 0; done < iterations; ++done) run(context_->queue(), iteration_);
}

void GridStep::finish() const {
  context_->queue().stage("projection");
  run(context_->queue(), projection_);
  context_->queue().run(shapes_.number);
  move_solids_();
}

void GridStep::solve(std::uint32_t iterations) const {
  prepare();
  iterate(iterations);
  finish();
}

std::optional<std::uint32_t> GridStep::solve_and_wait(std::uint32_t iterations) const {
  if (ghosts_ ? !ghosts_->connect(opening_) : kernels_.fields().grid().read_counts().overflowed.value != 0)
    return std::nullopt;
  prepare();
  SolveRecord state;
  do {
    iterate(std::exchange(iterations, ghosts_ ? 1 : 4));
    state = context_->queue().read(solve_).record<SolveRecord>();
  } while (state.is_iterating != 0);
  finish();
  if (ghosts_) context_->queue().submit();  // The last exchange takes place in it.
  return state.iterations;
}

}  // namespace myriad::fluid::flip
