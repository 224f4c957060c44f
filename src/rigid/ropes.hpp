#pragma once

#include <glm/mat2x3.hpp>

#include "collision/surfaces.hpp"

namespace myriad::rigid {

/// m
double diameter_of(const Rope& rope);

/// The nodes of a scene's ropes on the GPU. What they are tied to is kept with the Joints.
class Ropes {
 public:
  Ropes(gpu::Context& context, const collision::Model& model);

  /// Hangs each between its ends, as far as the solids let it. `all` has the solver's bindings.
  void lay(const gpu::Bindings& all) const;

  gpu::Bindings bindings() const { return {{"rope_nodes", nodes_}, {"rope_factors", factors_}}; }
  const gpu::Buffer& nodes() const { return nodes_; }

  /// These wait for the GPU.
  std::vector<RopeState> read(std::span<const glm::mat2x3> end_forces) const;
  std::vector<Box> read_boxes() const;

  static std::uint64_t bytes_for(const collision::Model& model);

 private:
  gpu::Context* context_;
  const collision::Model* model_;
  gpu::Buffer nodes_;
  gpu::Buffer factors_;
};

}  // namespace myriad::rigid
