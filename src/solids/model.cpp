#include "solids/model.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/obstacles.hpp"
#include "rigid/bodies.hpp"
#include "rigid/model.hpp"

namespace myriad::solids {
namespace {

constexpr double longest_rigid_step = 2e-3;  // s

std::shared_ptr<const deformable::Model> deformable_model_of(const Scene& scene) {
  if (scene.cloths.empty() && scene.soft_bodies.empty()) return nullptr;
  return std::make_shared<deformable::Model>(scene);
}

collision::DeformableSurface surface_of(const deformable::Model* model) {
  if (model == nullptr) return {};
  return {&model->surface, model->soft_faces};
}

}  // namespace

bool has_solids(const Scene& scene, bool queries_obstacles) {
  return has_free_solids(scene) || collision::has_regions(scene) ||
         std::ranges::any_of(scene.colliders, [&](const Collider& collider) {
           return queries_obstacles || !geometry::is_obstacle(collider) || !collider.name.empty();
         });
}

Model::Model(const Scene& description, const std::optional<collision::FluidScale>& fluid)
    : Model(description, fluid, deformable_model_of(description)) {}

Model::Model(const Scene& description, const std::optional<collision::FluidScale>& fluid,
             std::shared_ptr<const deformable::Model> deformable_model)
    : collision::Model(description, fluid, surface_of(deformable_model.get())),
      deformable(std::move(deformable_model)) {
  if (!fluid) {
    longest_step = dry_step();
  } else if (fluid->is_on_grid && has_free_solids(description)) {
    substeps = static_cast<std::uint32_t>(std::ceil(longest_step / dry_step()));
    longest_step /= substeps;
  }
  frame.longest_step = static_cast<float>(longest_step);
}

double Model::dry_step() const {
  if (!deformable)
    return frame.bodies() == 0 ? scene->simulation.particle_step : rigid::longest_step_of_bodies(*this);
  // Bodies and nodes answer each other once in a step.
  const double wanted = deformable->longest_interval;
  return frame.bodies() == 0 ? wanted
                             : std::min({wanted, longest_rigid_step, rigid::substep_of_bodies(*this)});
}

std::uint64_t Model::gpu_bytes() const {
  return surface_bytes() + rigid::Bodies::bytes_for(*this) + (deformable ? deformable->gpu_bytes : 0);
}

}  // namespace myriad::solids
