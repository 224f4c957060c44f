#pragma once

#include "deformable/implicit/multigrid.hpp"
#include "deformable/solver/deformables.hpp"
#include "deformable/solver/node_contacts.hpp"
#include "deformable/solver/storage.hpp"
#include "gpu/kernel.hpp"

namespace myriad::deformable {

/// How a time step is cut; see SubstepSchedule.
struct StepDivision {
  explicit StepDivision(const Model& model, const collision::Model& shapes);

  std::uint32_t intervals;         ///< In a time step
  std::uint32_t bending_steps;     ///< In an interval
  std::uint32_t substeps;          ///< In a bending step
  std::uint32_t diffusion_rounds;  ///< Rounds of "deformable/diffuse.wgsl"
  SubstepSchedule schedule;

  /// The count of what is done that stands for the last substep of a time step.
  std::uint32_t last_substep() const { return std::max({intervals, bending_steps * substeps, zone_rounds}); }
};

/// Everything on the GPU. A dispatch that the scene does not need has no items.
struct Deformables::Kernels {
  Kernels(const Device& device, const Model& model, const collision::Model& shapes,
          const collision::Surfaces& surfaces);

  static std::vector<gpu::Shader> shaders();

  StepDivision division;
  Storage storage;
  gpu::Buffer fault;
  gpu::Table whole_faces;  ///< See "deformable/open_tears.wgsl"
  std::vector<gpu::Buffer> constants;
  gpu::Bindings bindings;  ///< Of all the above
  std::unique_ptr<Multigrid> multigrid;
  std::unique_ptr<NodeContacts> contacts;

  gpu::Dispatch start_growth;
  std::vector<gpu::Dispatch> settle;
  std::vector<gpu::Dispatch> added_mass_begin;
  std::vector<gpu::Dispatch> find_planes;
  gpu::Dispatch write_headers;
  gpu::Dispatch move_pins;
  std::vector<gpu::Dispatch> external_forces;
  gpu::Dispatch apply_body_lag;
  std::vector<gpu::Dispatch> slow_forces;
  gpu::Dispatch elastic_forces;
  std::vector<gpu::Dispatch> descend;
  gpu::Dispatch advance;
  gpu::Dispatch tear;
  gpu::Dispatch check_speeds;
  gpu::Dispatch added_mass_end;
  std::vector<gpu::Dispatch> publish;
  gpu::Dispatch show;  ///< Writes the surface into `held_points`, which is scratch between time steps
};

}  // namespace myriad::deformable
