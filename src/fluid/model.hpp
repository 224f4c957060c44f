#pragma once

#include "fluid/records.hpp"
#include "fluid/sph/wall_profile.hpp"
#include "gpu/context.hpp"
#include "gpu/program.hpp"
#include "space/store/encoding.hpp"

namespace myriad::solids {
class Solids;
}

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
  bool meets_solids;  ///< Whether it meets solids other than its obstacles
};

/// A model on the GPU, as `grid`, `obstacles` and `fluid`, with the `reductions` that its particles report
/// to. The bindings include those of the scene's solids, if it has any.
struct ModelBuffers {
  ModelBuffers(gpu::Context& context, const Model& model, solids::Solids* scene_solids);
  gpu::Bindings bindings() const;

  gpu::Buffer grid;
  gpu::Buffer obstacles;
  gpu::Buffer fluid;
  gpu::Buffer reductions;
  gpu::Buffer wall_profile;
  solids::Solids* solids;
};

}  // namespace myriad::fluid
