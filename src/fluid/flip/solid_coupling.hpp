#pragma once

#include "fluid/flip/grid_kernels.hpp"
#include "fluid/solid_stepper.hpp"

namespace myriad::fluid::flip {

/// Puts the free solids into the pressure solve, measures the forces on named colliders, and moves the
/// solids.
class SolidCoupling {
 public:
  /// `solids` may be null.
  SolidCoupling(gpu::Context& context, solids::Solids* solids);

  /// What the kernels bind besides the solids' surfaces, with `old_poses` and `old_points`, where they stood
  /// before this step.
  gpu::Bindings bindings() const;
  /// The kernels of a stage; none if the scene has no use for them.
  Tasks kernels_of(Stage stage, GridKernels& kernels) const;
  /// Those that find how the bodies would answer the `stress` of an iteration of the stress solve.
  Tasks relaxation(GridKernels& kernels, const gpu::Bindings& stress) const;
  /// What moves the solids through the step, with the clock's `shared` bindings.
  std::function<void()> mover(GridKernels& kernels, const gpu::Bindings& shared) const;

  /// The windows on the sums of "fluid/flip/splash.wgsl"; none if no solid feels the fluid.
  std::span<const gpu::Bindings> spray_windows() const;
  /// Leaves on each rank the sums of all.
  void pool_spray() const;
  /// What keeps those sums for the next step.
  std::function<void()> spray_taker(const GridKernels& kernels) const;
  /// What goes before the particles fill the grid.
  std::function<void()> piston_leader(const GridKernels& kernels) const;

 private:
  /// Each rank pushes from the tiles that it owns, and all are then left with the sums of all.
  Tasks pooled(const GridKernels& kernels, const Tasks& pushes) const;
  Tasks rigid_kernels(Stage stage, GridKernels& kernels) const;
  Tasks nodal_kernels(Stage stage, GridKernels& kernels) const;

  gpu::Context* context_;
  solids::Solids* solids_;
  gpu::Buffer responses_;
  gpu::Table old_poses_;
  gpu::Table old_points_;
  gpu::Table node_results_;
};

}  // namespace myriad::fluid::flip
