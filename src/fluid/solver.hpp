#pragma once

#include <vector>

#include "fluid/inflow.hpp"
#include "space/neighbourhoods.hpp"

namespace myriad::fluid {

/// Queues the kernels of weakly compressible SPH. A step is half a drift, a density pass, a force pass and
/// half a drift. It never waits for the GPU.
class Solver {
 public:
  Solver(gpu::Context& context, const Model& model, const ModelBuffers& constants, const Inflow& inflow,
         const space::Partition& partition);

  /// Around a refit of the partition.
  void forget_chunks();
  void prepare_chunks();

  /// Ends the step under way, begins the next, and moves the particles for both.
  void turn() const;
  /// The passes over neighbours of the step under way.
  void solve() const;

  const gpu::Buffer& clock() const { return clock_; }
  const space::Neighbourhoods& neighbourhoods() const { return neighbourhoods_; }

  /// Particles and scratch.
  static std::uint64_t bytes_needed(const space::Plan& plan, const geometry::Grid& grid);
  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct ChunkWork {
    std::vector<gpu::Dispatch> passes;
    gpu::Dispatch drift;
    Inflow::Work inlets;
  };

  gpu::Context* context_;
  const Inflow* inflow_;
  const space::Partition* partition_;
  space::Neighbourhoods neighbourhoods_;
  gpu::Buffer clock_;
  gpu::Buffer compressed_;
  gpu::Bindings shared_;
  std::vector<const gpu::Kernel*> passes_;
  const gpu::Kernel* drift_;
  gpu::Dispatch tick_;
  std::vector<ChunkWork> work_;
};

}  // namespace myriad::fluid
