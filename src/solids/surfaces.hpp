#pragma once

#include "solids/loads.hpp"
#include "solids/model.hpp"
#include "solids/tree.hpp"

namespace myriad::solids {

/// The solids on the GPU, as everything that meets them reads them, and the sums of what pushes on them.
struct Surfaces {
  Surfaces(const Device& device, const Model& model);

  /// What "solids/nearest.wgsl" binds, with `surface_lags` and `time_step`.
  gpu::Bindings bindings() const;
  /// Queues a refit of the pliant figures' trees.
  void refit() const;

  gpu::Buffer frame;
  gpu::Buffer figures;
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
  std::vector<TreeFitter> pliant_trees_;
};

}  // namespace myriad::solids
