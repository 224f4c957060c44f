#include "fluid/flip/solid_coupling.hpp"

#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

SolidCoupling::SolidCoupling(gpu::Context& context, solids::Solids* solids)
    : context_(&context), solids_(solids) {
  if (solids == nullptr) return;
  const std::uint64_t shapes = std::max(solids->model().frame.bodies_end, 1U);
  responses_ = {context, "solids in the water", shapes * sizeof(Response)};
  old_poses_ = {context, "solids in the water", shapes * collision::pose_rows};
  old_points_ = {context, "vertices before the step", solids->model().deforming_points};
  node_results_ = {context, "solids in the water", solids->model().pushed_points};
}

gpu::Bindings SolidCoupling::bindings() const {
  if (solids_ == nullptr) return {};
  return solids_->surfaces().fluid_loads.windows().front() +
         gpu::Bindings{{"responses", responses_},
                       {"old_poses", old_poses_},
                       {"old_points", old_points_},
                       {"node_results", node_results_},
                       {"pushes", solids_->surfaces().pushes},
                       {"spray_loads", solids_->surfaces().spray_loads.taken()},
                       {"seepage", solids_->surfaces().seepage.taken()},
                       {"rope_nodes", solids_->bodies().ropes().nodes()},
                       {"parts", solids_->bodies().parts()},
                       {"forecasts", solids_->bodies().forecasts()},
                       {"kicks", solids_->bodies().kicks()},
                       {"body_loads", solids_->bodies().body_loads()}};
}

Tasks SolidCoupling::kernels_of(Stage stage, GridKernels& kernels) const {
  if (solids_ == nullptr) return {};
  Tasks all = rigid_kernels(stage, kernels);
  append(all, nodal_kernels(stage, kernels));
  return all;
}

Tasks SolidCoupling::pooled(const GridKernels& kernels, const Tasks& pushes) const {
  const collision::Loads* loads = &solids_->surfaces().fluid_loads;
  Tasks all{kernels.among_ranks([loads] { loads->drop_copies(); })};
  append(all, pushes);
  all.push_back(kernels.among_ranks([loads] { loads->pool(); }));
  return all;
}

Tasks SolidCoupling::relaxation(GridKernels& kernels, const gpu::Bindings& stress) const {
  if (solids_ == nullptr || solids_->model().scene->bodies.empty()) return {};
  const auto at = [&](Stage stage) {
    return gpu::Bindings{{"stage", kernels.constants(static_cast<std::uint32_t>(stage))}};
  };
  Tasks all =
      pooled(kernels,
             {kernels.over_cells("materials/hand_pressure", stress),
              kernels.over_tiles("push_solids", 0,
                                 at(Stage::relax) + stress + gpu::Bindings{{"field", kernels["correction"]}}),
              kernels.over_cells("materials/push_stress", at(Stage::relax) + stress)});
  all.emplace_back(kernels.over("respond", solids_->model().frame.bodies_end, at(Stage::predict)));
  return all;
}

Tasks SolidCoupling::nodal_kernels(Stage stage, GridKernels& kernels) const {
  const std::uint32_t nodes = solids_->model().pushed_points;
  if (nodes == 0 || stage == Stage::report) return {};
  const gpu::Bindings chosen{{"stage", kernels.constants(static_cast<std::uint32_t>(stage))},
                             {"node_count", kernels.constants(nodes)}};
  const gpu::Bindings pressures{{"field", kernels[stage == Stage::iterate ? "correction" : "wet_pressure"]}};
  Tasks pushes;
  Tasks responses;
  for (const gpu::Bindings& window : solids_->surfaces().fluid_loads.windows()) {
    pushes.emplace_back(kernels.over_tiles("push_nodes", 0, chosen + window + pressures));
    responses.emplace_back(kernels.over("respond_nodes", nodes, chosen + window));
  }
  Tasks all = pooled(kernels, pushes);
  append(all, responses);
  const gpu::Bindings outflows{{"field", kernels[stage == Stage::iterate ? "image" : "residual"]}};
  all.emplace_back(stage == Stage::finish ? kernels.over("keep_pushes", nodes, chosen)
                                          : kernels.over_tiles("pull_nodes", 0, chosen + outflows));
  return all;
}

Tasks SolidCoupling::rigid_kernels(Stage stage, GridKernels& kernels) const {
  const bool has_bodies = !solids_->model().scene->bodies.empty();
  if (!solids_->model().any_has(collision::role::measured) || (stage == Stage::iterate && !has_bodies))
    return {};
  const gpu::Bindings chosen{{"stage", kernels.constants(static_cast<std::uint32_t>(stage))}};
  const auto on_surfaces = [&](const char* name, const char* field) {
    return kernels.over_tiles(name, 0, chosen + gpu::Bindings{{"field", kernels[field]}});
  };
  const gpu::Dispatch respond = kernels.over("respond", solids_->model().frame.bodies_end, chosen);
  if (stage == Stage::report) return {respond};

  // The wet pressure lacks that in the pores, and among bodies it has no datum.
  const char* pressure = stage == Stage::finish && !has_bodies ? "wet_pressure" : "pressure";
  Tasks pushes{on_surfaces("push_solids", stage == Stage::iterate ? "correction" : pressure)};
  if (stage == Stage::predict && kernels.variant().thick)
    pushes.emplace_back(kernels.over_cells("materials/push_stress", chosen));
  Tasks all = pooled(kernels, pushes);
  all.emplace_back(respond);
  if (has_bodies && stage != Stage::finish)
    all.emplace_back(on_surfaces("push_water", stage == Stage::iterate ? "image" : "residual"));
  return all;
}

std::span<const gpu::Bindings> SolidCoupling::spray_windows() const {
  if (solids_ == nullptr || solids_->model().spray_rows == 0) return {};
  return solids_->surfaces().spray_loads.windows();
}

void SolidCoupling::pool_spray() const {
  if (!spray_windows().empty()) solids_->surfaces().spray_loads.pool();
}

std::function<void()> SolidCoupling::spray_taker(const GridKernels& kernels) const {
  if (spray_windows().empty()) return [] {};
  return [this,
          carry = kernels.over("carry_spray", solids_->model().frame.bodies_end, spray_windows().front())] {
    context_->queue().run(carry);
    solids_->surfaces().spray_loads.take();
  };
}

std::function<void()> SolidCoupling::piston_leader(const GridKernels& kernels) const {
  if (solids_ == nullptr || solids_->pistons().designs().empty()) return [] {};
  return [this, lead = kernels.over("lead_pistons", 1, {{"piston_states", solids_->pistons().states()}})] {
    context_->queue().run(lead);
    solids_->pistons().place();
  };
}

std::function<void()> SolidCoupling::mover(GridKernels& kernels, const gpu::Bindings& shared) const {
  if (solids_ == nullptr) return [] {};
  if (solids_->model().frame.first_wall == 0) {
    // Only the shapes of emitters can move then.
    if (!solids_->model().moves()) return [] {};
    return
        [stepper = SolidStepper(*context_, *solids_, shared)] { stepper.run(solids::Solids::Shares::whole); };
  }
  const std::uint32_t points = solids_->model().deforming_points;
  const gpu::Dispatch keep_points =
      points == 0 ? gpu::Dispatch{}
                  : kernels.over("keep_points", points, {{"point_count", kernels.constants(points)}});
  const auto poses = static_cast<std::uint32_t>(solids_->model().moves() ? old_poses_.size() : 0);
  const gpu::Dispatch keep_poses = poses == 0 ? gpu::Dispatch{}
                                              : kernels.over("keep_points", poses,
                                                             {{"point_count", kernels.constants(poses)},
                                                              {"surface_points", solids_->surfaces().poses},
                                                              {"old_points", old_poses_}});
  Tasks before{keep_points, keep_poses};
  if (const std::uint32_t nodes = solids_->model().rope_nodes; nodes > 0) {
    Tasks wetting;
    for (const gpu::Bindings& window : solids_->surfaces().fluid_loads.windows())
      wetting.emplace_back(kernels.over("wet_ropes", nodes, window));
    append(before, pooled(kernels, wetting));
  }
  Tasks after = kernels_of(Stage::report, kernels);
  if (solids_->model().frame.body_cell != 0) after.emplace_back(kernels.over_cells("list_bodies"));
  return [this, before, after, stepper = SolidStepper(*context_, *solids_, shared)] {
    gpu::Queue& queue = context_->queue();
    run(queue, before);
    stepper.run(solids::Solids::Shares::whole);
    queue.stage("collisions");
    run(queue, after);
    solids_->bodies().seep();
  };
}

}  // namespace myriad::fluid::flip
