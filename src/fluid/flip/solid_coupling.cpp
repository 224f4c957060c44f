#include "fluid/flip/solid_coupling.hpp"

#include "gpu/queue.hpp"

namespace myriad::fluid::flip {

SolidCoupling::SolidCoupling(gpu::Context& context, solids::Solids* solids)
    : context_(&context), solids_(solids) {
  if (solids == nullptr) return;
  const std::uint64_t shapes = std::max(solids->model().frame.bodies_end, 1U);
  responses_ = {context, "solids in the water", shapes * sizeof(Response)};
  old_poses_ = {context, "solids in the water", shapes * sizeof(collision::Pose)};
  old_points_ = {context, "vertices before the step", solids->model().deforming_points};
}

gpu::Bindings SolidCoupling::bindings() const {
  if (solids_ == nullptr) return {};
  return solids_->surfaces().fluid_loads.windows().front() +
         gpu::Bindings{{"responses", responses_},
                       {"old_poses", old_poses_},
                       {"old_points", old_points_},
                       {"inertias", solids_->bodies().inertias()},
                       {"body_loads", solids_->bodies().body_loads()}};
}

Dispatches SolidCoupling::kernels_of(Stage stage, GridKernels& kernels) const {
  if (solids_ == nullptr || !solids_->model().any_has(collision::role::measured)) return {};
  const bool has_bodies = !solids_->model().scene->bodies.empty();
  const gpu::Bindings chosen{{"stage", kernels.constants(static_cast<std::uint32_t>(stage))}};
  const auto on_surfaces = [&](const char* name, const char* field) {
    return kernels.over_tiles(name, 0, chosen + gpu::Bindings{{"field", kernels[field]}});
  };
  const gpu::Dispatch respond = kernels.over("respond", solids_->model().frame.bodies_end, chosen);
  switch (stage) {
    case Stage::predict:
      if (!has_bodies) return {on_surfaces("push_solids", "pressure"), respond};
      return {on_surfaces("push_solids", "pressure"), respond, on_surfaces("push_water", "residual")};
    case Stage::iterate:
      if (!has_bodies) return {};
      return {on_surfaces("push_solids", "correction"), respond, on_surfaces("push_water", "image")};
    case Stage::finish:
      return {on_surfaces("push_solids", "wet_pressure"), respond};
    case Stage::report:
      break;
  }
  return {respond};
}

std::function<void()> SolidCoupling::mover(GridKernels& kernels, const gpu::Bindings& shared) const {
  if (solids_ == nullptr || solids_->model().frame.bodies_end == 0) return [] {};
  const std::uint32_t points = solids_->model().deforming_points;
  const gpu::Dispatch keep_points =
      points == 0 ? gpu::Dispatch{}
                  : kernels.over("keep_points", points, {{"point_count", kernels.constants(points)}});
  return [this, keep_points, stepper = SolidStepper(*context_, *solids_, shared),
          report = kernels_of(Stage::report, kernels)] {
    gpu::Queue& queue = context_->queue();
    if (solids_->model().moves()) queue.copy({solids_->surfaces().poses, old_poses_.bytes()}, old_poses_);
    queue.run(keep_points);
    // Every rank solves the whole grid.
    stepper.run(solids::Solids::Shares::whole);
    queue.run(report);
  };
}

}  // namespace myriad::fluid::flip
