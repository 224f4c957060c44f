#pragma once

#include "fluid/emitter.hpp"
#include "gpu/kernel.hpp"
#include "space/store/phase.hpp"

namespace myriad::fluid {

/// The kernels of a scene's emitters. What they emit follows from the clock alone, so nothing is read back.
class Emitters {
 public:
  /// Throws a SceneError for an emitter that solids cover.
  Emitters(gpu::Context& context, const Model& model, const ModelBuffers& constants,
           const std::vector<FluidEmitter>& emitters);

  enum class Items : std::uint8_t { slots, sites };
  /// Runs a shader for each `emitter` that acts on a chunk, over the chunk's slots or the emitter's sites.
  space::ChunkTask task(const gpu::Shader& shader, const gpu::Bindings& chunk,
                        Items items = Items::slots) const;

  /// The `emitter` of each one, and of each periodic image.
  std::vector<gpu::Bindings> images() const;

  /// The most particles that one step adds to a chunk.
  std::uint64_t newborns(const geometry::CellBox& box) const;
  /// Throws a SceneError if an emitter would have run out of ids by `time` (s).
  void require_ids(double time) const;
  std::uint64_t emitted_by(std::uint64_t ticks) const;

  static gpu::Shader count_shader(const geometry::Variant& variant);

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
