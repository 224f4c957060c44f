#pragma once

#include "collision/body_grid.hpp"
#include "collision/bvh.hpp"
#include "collision/loads.hpp"
#include "collision/model.hpp"

namespace myriad::collision {

/// The solids on the GPU, as everything that meets them reads them, and the sums of what pushes on them.
struct Surfaces {
  Surfaces(const Device& device, const Model& model);

  /// What "collision/query.wgsl" needs, with `surface_lags` and `time_step`.
  gpu::Bindings bindings() const;
  /// Queues a refit of the deforming shapes' BVHs.
  void refit() const;

  gpu::Buffer frame;
  gpu::Table shapes;
  gpu::Table poses;
  BodyGrid body_grid;
  gpu::Buffer time_step;
  gpu::Table faces;
  gpu::Table points;
  gpu::Table boxes;
  gpu::Table velocities;
  gpu::Table lags;
  gpu::Table pushes;  ///< See "fluid/flip/respond_nodes.wgsl"; empty for any other fluid
  Loads fluid_loads;
  Loads spray_loads;    ///< See "fluid/flip/splash.wgsl"; without rows for any other fluid
  Loads contact_loads;  ///< On bodies, from cloths and soft bodies
  Loads seepage;        ///< See "rigid/seepage.wgsl"

 private:
  std::vector<BvhFitter> deforming_bvhs_;
};

/// What a fluid's shader needs to include "collision/query.wgsl" and "collision/impulse.wgsl".
struct ShaderAccess {
  std::string declarations;
  /// One whole set of bindings for each window on the fluid's loads; all but very large cloths fit in one. A
  /// kernel that gives impulses runs once with each set, and one that only asks runs with the first.
  std::vector<gpu::Bindings> windows;
};

/// `surfaces` may be null, for the declarations alone.
ShaderAccess shader_access(const Surfaces* surfaces, CoverKernel cover = CoverKernel::cube);

}  // namespace myriad::collision
