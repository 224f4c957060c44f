#pragma once

#include <vector>

#include "fluid/emitters.hpp"
#include "fluid/sph/solid_coupling.hpp"
#include "fluid/sph/stirrer_pass.hpp"
#include "space/store/cell_sorter.hpp"

namespace myriad::fluid {

/// The kernels of weakly compressible SPH, and their scratch. A step is half a drift, a density pass, a force
/// pass and half a drift. They work on f32 lists, however the world keeps its particles, and never wait.
class Solver {
 public:
  Solver(gpu::Context& context, const Model& model, const ModelBuffers& constants);

  /// For chunks of up to these sizes. Any Work must be gone before they grow.
  void reserve(std::uint64_t slots, std::uint64_t entries);

  struct Work {
    gpu::Bindings bindings;
    space::CellSorter::Sort sort;
    std::vector<gpu::Dispatch> passes;
    SolidCoupling::Work boundary;
  };
  /// For a list with its `chunk` and `guard`.
  Work prepare(const gpu::Bindings& chunk) const;

  /// Ends the step under way and begins the next.
  gpu::Dispatch turn(const gpu::Buffer& guard) const;
  /// Has the solids take the step under way, if the guard is open; for no items in a scene without any.
  gpu::Dispatch time_step(const gpu::Buffer& guard) const;
  /// Moves a list by the halves of a step that its `clock` gives; by default the solver's.
  gpu::Dispatch drift(const gpu::Bindings& chunk, std::uint64_t slots) const;
  /// The passes over neighbours, after which the list holds only the particles in the chunk's own cells.
  void solve(const Work& work, const Emitters::Work& emitters, std::uint64_t slots, std::uint64_t entries);

  const gpu::Buffer& clock() const { return clock_; }
  space::CellSorter& sorter() { return sorter_; }
  StirrerPass& stirrer() { return stirrer_; }

  static std::uint64_t bytes_per_slot(const Model& model) {
    return space::CellSorter::bytes_per_slot + space::record_bytes + SolidCoupling::bytes_per_slot(model);
  }
  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant, bool sleeps);

 private:
  gpu::Context* context_;
  space::CellSorter sorter_;
  SolidCoupling coupling_;
  StirrerPass stirrer_;
  gpu::Buffer clock_;
  gpu::Buffer wall_count_;
  gpu::Buffer compressed_;
  gpu::Bindings shared_;
  std::vector<const gpu::Kernel*> kernels_;  ///< The passes, the drift and the clock
};

}  // namespace myriad::fluid
