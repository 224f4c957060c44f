#pragma once

#include "collision/bvh.hpp"
#include "collision/loads.hpp"
#include "collision/model.hpp"

namespace myriad::collision {

/// The solids on the GPU, as everything that meets them reads them, and the sums of what pushes on them.
struct Surfaces {
  Surfaces(const Device& device, const Model& model);

  /// What "collision/nearest.wgsl" binds, with `surface_lags` and `time_step`.
  gpu::Bindings bindings() const;
  /// Queues a refit of the deforming shapes' BVHs.
  void refit() const;

  gpu::Buffer frame;
  gpu::Buffer shapes;
  gpu::Buffer poses;
  gpu::Buffer time_step;
  gpu::Table faces;
  gpu::Table points;
  gpu::Table boxes;
  gpu::Table velocities;
  gpu::Table lags;
  Loads fluid_loads;
  Loads contact_loads;  ///< On bodies, from other solids

 private:
  std::vector<BvhFitter> deforming_bvhs_;
};

}  // namespace myriad::collision
