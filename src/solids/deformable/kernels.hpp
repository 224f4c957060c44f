#pragma once

#include "gpu/kernel.hpp"
#include "solids/deformable/deformables.hpp"
#include "solids/deformable/storage.hpp"

namespace myriad::solids {

/// How a time step is cut; see Pace.
struct Schedule {
  explicit Schedule(const Model& model);

  std::uint32_t intervals;  ///< In a time step
  std::uint32_t holds;      ///< In an interval
  std::uint32_t substeps;   ///< In a hold; even, so that the state ends where it began
  std::uint32_t spreads;    ///< Rounds of "solids/deformable/spread.wgsl"
  Pace pace;
};

/// Everything on the GPU. A dispatch that the scene does not need has no items.
struct Deformables::Kernels {
  Kernels(const Device& device, const Model& model, const Surfaces& surfaces);

  static std::vector<gpu::Shader> shaders();

  Schedule schedule;
  Storage storage;
  gpu::Buffer fault;
  std::vector<gpu::Buffer> constants;
  gpu::Bindings bindings;  ///< Of all the above
  std::optional<TreeFitter> tree;

  gpu::Dispatch start_growth;
  std::vector<gpu::Dispatch> borrow;
  gpu::Dispatch foresee;
  gpu::Dispatch find_pairs;
  gpu::Dispatch find_planes;
  std::vector<gpu::Dispatch> steady;
  gpu::Dispatch carry;
  gpu::Dispatch catch_up;
  std::vector<gpu::Dispatch> hold;
  /// For even and odd substeps.
  std::array<gpu::Dispatch, 2> cloth_substep;
  std::array<gpu::Dispatch, 2> pull;
  std::array<gpu::Dispatch, 2> soft_substep;
  gpu::Dispatch react;
  gpu::Dispatch repay;
  std::vector<gpu::Dispatch> publish;
  gpu::Dispatch show;  ///< Writes the surface into `middles`, which is scratch between time steps
};

/// A dispatch that binds `substeps_done` or `intervals_done`, with that set to `done`.
gpu::Dispatch after(std::uint32_t done, gpu::Dispatch dispatch);

}  // namespace myriad::solids
