#pragma once

#include <memory>

#include "collision/model.hpp"
#include "deformable/solver/model.hpp"

namespace myriad::solids {

/// Whether the scene needs this layer: fixed boxes and spheres with no name do so only for a fluid that
/// queries them as collision shapes.
bool has_solids(const Scene& scene, bool queries_obstacles = false);

/// Everything that follows from a valid scene's solids before anything is allocated: their collision shapes,
/// the cloths and soft bodies, and a time step that suits them all.
struct Model : collision::Model {
  Model(const Scene& description, const std::optional<collision::FluidScale>& fluid);

  /// Whether any collider is kinematic or any solid is free.
  bool moves() const { return deformable || any_has(collision::role::moves); }
  std::uint64_t gpu_bytes() const;

  std::shared_ptr<const deformable::Model> deformable;  ///< Null without cloths and soft bodies
  std::uint32_t substeps = 1;                           ///< In each step of the fluid

 private:
  Model(const Scene& description, const std::optional<collision::FluidScale>& fluid,
        std::shared_ptr<const deformable::Model> deformable_model);

  /// s, in a scene without fluid.
  double dry_step() const;
};

}  // namespace myriad::solids
