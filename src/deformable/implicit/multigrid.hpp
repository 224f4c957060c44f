#pragma once

#include "compute/plan.hpp"
#include "deformable/implicit/levels.hpp"

namespace myriad::deformable {

/// The coarse levels on the GPU; see "deformable/implicit/blocks.wgsl".
class Multigrid {
 public:
  /// `bindings` are those of the other kernels, with the nodes' own `shares`.
  Multigrid(gpu::Context& context, std::span<const CoarseLevel> levels, const gpu::Bindings& bindings);

  /// Queues the way up through the levels, and down again.
  void run() const { plan_.run(); }
  /// What "deformable/implicit/correction.wgsl" needs for the nodes.
  gpu::Bindings corrections() const;

  static std::uint64_t bytes_for(std::span<const CoarseLevel> levels);
  static std::vector<gpu::Shader> shaders();

 private:
  struct Tables {
    gpu::Table parents;  ///< Of the level below
    gpu::Table children;
    gpu::Table shares;
    gpu::Table own_accelerations;
    gpu::Table accelerations;
  };

  const gpu::Table& accelerations_of(std::size_t level) const;

  std::vector<Tables> levels_;
  gpu::Table nothing_;
  compute::Plan plan_;
};

}  // namespace myriad::deformable
