#include "world/water_layout.hpp"

#include <algorithm>
#include <format>

#include "fluid/solver.hpp"
#include "myriad/error.hpp"

namespace myriad::world {
namespace {

void require_memory(const gpu::Context& context, double particles, double bytes, double available) {
  if (bytes <= available) return;
  throw SceneError("fluid.spacing", std::format("about {:.3g} particles need at least {} of GPU memory, and "
                                                "{} has {} to give; use a larger spacing",
                                                particles, gpu::format_bytes(bytes), context.info().name,
                                                gpu::format_bytes(available)));
}

}  // namespace

WaterLayout::WaterLayout(gpu::Context& context, const Scene& scene, double available)
    : model(scene),
      lattices(fluid::lay_lattices(scene, model)),
      limits(space::ChunkLimits::from(context.max_binding_bytes(), model.particles_per_cell(),
                                      model.grid.dimensions())) {
  // A census takes time in proportion to the scene, so a hopeless one is refused on its largest volume alone.
  double sites = 0;
  double at_least = 0;
  for (const fluid::Lattice& lattice : lattices) {
    sites += lattice.sites.count();
    at_least = std::max(at_least, lattice.sites.count() * (lattice.shape.radius > 0 ? 0.5 : 1));
  }
  require_memory(context, at_least, at_least * 2 * space::record_bytes, available);
  if (sites >= space::dead_id) {
    throw SceneError(
        "fluid.spacing",
        std::format(
            "the boxes around the volumes hold {:.3g} sites, and ids can number {}; use a larger spacing",
            sites, space::dead_id));
  }
  space::refuse_too_many_chunks(limits, at_least);

  const space::Census census = fluid::foresee_census(lattices, model.grid, limits.brick_bits);
  inlets = fluid::lay_inlets(scene, model, static_cast<std::uint32_t>(sites), limits.brick_bits);
  for (const fluid::Inlet& inlet : inlets)
    newborns.insert(newborns.end(), inlet.newborns.begin(), inlet.newborns.end());
  plan = space::plan_chunks(model.grid, limits, census, newborns);
  gpu_bytes = fluid::Solver::bytes_needed(plan, model.grid);
  double particles = 0;
  for (const space::Tally& tally : census) particles += static_cast<double>(tally.count);
  require_memory(context, particles, static_cast<double>(gpu_bytes), available);
}

void require_particles(const Scene& scene, std::uint64_t seeded) {
  if (seeded == 0 && !scene.fluid.volumes.empty()) {
    throw SceneError(
        "fluid.volumes",
        "no particle fits: every volume is thinner than half the spacing, or lies inside a collider");
  }
}

}  // namespace myriad::world
