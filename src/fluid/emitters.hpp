#pragma once

#include "fluid/emitter.hpp"
#include "gpu/kernel.hpp"

namespace myriad::fluid {

/// The kernels of a scene's emitters. What they emit follows from the clock alone, so nothing is read back.
class Emitters {
 public:
  /// Throws a SceneError for an emitter that solids cover.
  Emitters(gpu::Context& context, const Model& model, const ModelBuffers& constants,
           const std::vector<FluidEmitter>& emitters);

  struct Work {
    std::vector<gpu::Dispatch> emit;     ///< Before the chunk is sorted
    std::vector<gpu::Dispatch> density;  ///< After its density pass
    std::vector<gpu::Dispatch> drive;    ///< After its forces
  };
  /// For a chunk that owns `box` and has `slots`. The bindings are the chunk's, the model's, the clock and
  /// the guard.
  Work work_on(const geometry::CellBox& box, std::uint64_t slots, const gpu::Bindings& bindings) const;

  /// The most particles that one step adds to a chunk.
  std::uint64_t newborns(const geometry::CellBox& box) const;
  /// Throws a SceneError if an emitter would have run out of ids by `time` (s).
  void require_ids(double time) const;
  std::uint64_t emitted_by(std::uint64_t ticks) const;

  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct Image {
    const FluidEmitter* emitter;
    geometry::CellBox cells;
    gpu::Buffer record;
  };

  gpu::Context* context_;
  const Model* model_;
  const std::vector<FluidEmitter>* emitters_;
  std::vector<Image> images_;  ///< More than one of an emitter near a periodic side
  std::vector<std::uint64_t> open_sites_;
};

}  // namespace myriad::fluid
