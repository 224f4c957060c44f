#pragma once

#include "fluid/inlet.hpp"
#include "gpu/kernel.hpp"

namespace myriad::fluid {

/// The kernels of a scene's inlets. What they emit follows from the clock alone, so nothing is read back.
class Inflow {
 public:
  /// Throws a SceneError for an inlet that solids cover.
  Inflow(gpu::Context& context, const Model& model, const ModelBuffers& constants,
         const std::vector<Inlet>& inlets);

  struct Work {
    std::vector<gpu::Dispatch> emit;     ///< Before the chunk is sorted
    std::vector<gpu::Dispatch> density;  ///< After its density pass
    std::vector<gpu::Dispatch> drive;    ///< After its forces
  };
  /// For a chunk that owns `box` and has `slots`. The bindings are the chunk's, the model's, the clock and
  /// the gate.
  Work work_on(const geometry::CellBox& box, std::uint64_t slots, const gpu::Bindings& bindings) const;

  /// The most particles that one step adds to a chunk.
  std::uint64_t newborns(const geometry::CellBox& box) const;
  /// Throws a SceneError if an inlet would have run out of ids by `time` (s).
  void require_ids(double time) const;
  std::uint64_t emitted_by(std::uint64_t ticks) const;

  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct Image {
    const Inlet* inlet;
    geometry::CellBox cells;
    gpu::Buffer record;
  };

  gpu::Context* context_;
  const Model* model_;
  const std::vector<Inlet>* inlets_;
  std::vector<Image> images_;  ///< More than one of an inlet near a periodic side
  std::vector<std::uint64_t> open_sites_;
};

}  // namespace myriad::fluid
