#pragma once

#include "compute/exact_sums.hpp"
#include "fluid/flip/shape_emitters.hpp"
#include "fluid/flip/solid_coupling.hpp"

namespace myriad::fluid::flip {

/// The part of a step that lies between the transfers: forces, the pressure solve, and the solids. It lasts
/// as long as its fields.
class GridStep {
 public:
  /// `shared` has the clock's bindings, and the `stirrer`.
  GridStep(gpu::Context& context, const Model& model, const Fields& fields, const gpu::Bindings& shared,
           const Emitters& emitters, const ShapeEmitters& shapes, const SolidCoupling& coupling);

  /// Queues the emptying of the grid, before the particles fill it.
  void clear() const;
  /// Queues the rest with so many iterations. If they are too few or the tiles did not fit, the guard shuts.
  void solve(std::uint32_t iterations) const;
  /// The same, but waits for the GPU and adds iterations until they are enough. Ranks must take this one.
  /// Returns how many it took, or nothing if the tiles of any rank did not fit.
  std::optional<std::uint32_t> solve_and_wait(std::uint32_t iterations) const;
  /// Follows the move of the last chunk's particles.
  void take_spray() const { take_spray_(); }

 private:
  Tasks assembly(const Model& model, const Emitters& emitters, const ShapeEmitters& shapes);
  Tasks forces(const Model& model, const char* field);
  Tasks projection(const SolidCoupling& coupling);
  void pool_datum() const;
  void prepare() const;
  void iterate(std::uint32_t iterations) const;
  void finish() const;

  gpu::Context* context_;
  gpu::Buffer solve_;
  gpu::Buffer datum_;
  compute::ExactSums sums_;
  std::unique_ptr<space::GhostExchange> ghosts_;  ///< Null on one rank
  GridKernels kernels_;
  space::SparseGrid::Kernels tiles_;
  ShapeEmitters::Kernels shapes_;
  Dispatches opening_;
  Dispatches open_inlets_;
  Tasks assembly_;
  Tasks evening_;
  Tasks stresses_;
  Tasks iteration_;
  Tasks projection_;
  std::function<void()> lead_pistons_;
  std::function<void()> move_solids_;
  std::function<void()> take_spray_;
};

}  // namespace myriad::fluid::flip
