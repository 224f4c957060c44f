#pragma once

#include "fluid/model.hpp"
#include "fluid/tallies.hpp"
#include "space/store/phase.hpp"

namespace myriad::fluid {

/// Reads the level before each piston that absorbs waves, in every step; see hydraulics::Piston.
class PistonGauges {
 public:
  PistonGauges(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants);

  /// There is none if no piston absorbs.
  space::Phases phases() const;

  static std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

 private:
  struct Gauge {
    geometry::CellBox cells;
    gpu::Buffer record;
  };
  gpu::Bindings bindings_of(const Gauge& gauge) const;

  gpu::Context* context_;
  const Model* model_;
  const solids::Solids* solids_;
  Tallies tallies_;
  std::vector<Gauge> gauges_;
};

}  // namespace myriad::fluid
