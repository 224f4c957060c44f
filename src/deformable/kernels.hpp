#pragma once

#include "deformable/deformables.hpp"
#include "deformable/storage.hpp"
#include "gpu/kernel.hpp"

namespace myriad::deformable {

/// How a time step is cut; see SubstepSchedule.
struct StepDivision {
  explicit StepDivision(const Model& model, const collision::Model& shapes);

  std::uint32_t intervals;         ///< In a time step
  std::uint32_t bending_steps;     ///< In an interval
  std::uint32_t substeps;          ///< In a bending step; even, so that the state ends where it began
  std::uint32_t diffusion_rounds;  ///< Rounds of "deformable/diffuse.wgsl"
  SubstepSchedule schedule;
};

/// Everything on the GPU. A dispatch that the scene does not need has no items.
struct Deformables::Kernels {
  Kernels(const Device& device, const Model& model, const collision::Model& shapes,
          const collision::Surfaces& surfaces);

  static std::vector<gpu::Shader> shaders();

  StepDivision division;
  Storage storage;
  gpu::Buffer fault;
  std::vector<gpu::Buffer> constants;
  gpu::Bindings bindings;  ///< Of all the above
  std::optional<collision::BvhFitter> bvh;

  gpu::Dispatch start_growth;
  std::vector<gpu::Dispatch> added_mass_begin;
  gpu::Dispatch predict;
  gpu::Dispatch find_pairs;
  gpu::Dispatch find_planes;
  std::vector<gpu::Dispatch> external_forces;
  gpu::Dispatch move_pins;
  gpu::Dispatch apply_body_lag;
  std::vector<gpu::Dispatch> slow_forces;
  /// For even and odd substeps.
  std::array<gpu::Dispatch, 2> cloth_substep;
  std::array<gpu::Dispatch, 2> elastic_forces;
  std::array<gpu::Dispatch, 2> soft_substep;
  gpu::Dispatch body_reactions;
  gpu::Dispatch added_mass_end;
  std::vector<gpu::Dispatch> publish;
  gpu::Dispatch show;  ///< Writes the surface into `predicted_points`, which is scratch between time steps
};

/// A dispatch that binds `substeps_done` or `intervals_done`, with that set to `done`.
gpu::Dispatch after(std::uint32_t done, gpu::Dispatch dispatch);

}  // namespace myriad::deformable
