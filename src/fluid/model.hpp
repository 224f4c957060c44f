#pragma once

#include "fluid/records.hpp"
#include "gpu/context.hpp"
#include "gpu/program.hpp"
#include "space/encoding.hpp"

namespace myriad::fluid {

/// Everything that follows from a valid scene before any particle exists.
struct Model {
  explicit Model(const Scene& scene);

  std::uint64_t to_ticks(double seconds) const;
  double particles_per_cell() const;
  double density(double compression) const { return rest_density * (1 + compression); }
  /// p = c^2 (density - rest density)
  double pressure(double compression) const { return rest_density * sound_speed * sound_speed * compression; }

  geometry::Grid grid;
  geometry::Obstacles obstacles;
  geometry::Variant variant;
  double spacing;         ///< m
  double rest_density;    ///< kg/m^3
  double expected_speed;  ///< m/s; the highest that the scene's energy allows
  double sound_speed;     ///< m/s
  FluidRecord record;
  space::Encoding encoding;
  bool sleeps;
};

/// A model on the GPU, as `grid`, `obstacles` and `fluid`, with the `watch` that its particles report to.
struct ModelBuffers {
  ModelBuffers(gpu::Context& context, const Model& model);
  gpu::Bindings bindings() const {
    return {{"grid", grid}, {"obstacles", obstacles}, {"fluid", fluid}, {"watch", watch}};
  }

  gpu::Buffer grid;
  gpu::Buffer obstacles;
  gpu::Buffer fluid;
  gpu::Buffer watch;
};

}  // namespace myriad::fluid
