#include "world/water.hpp"

#include <format>
#include <numeric>

#include "fluid/seeder.hpp"
#include "myriad/error.hpp"

namespace myriad::world {

Water::Water(gpu::Context& context, const Scene& scene, const WaterLayout& fitted)
    : layout(&fitted),
      constants(context, fitted.model),
      inflow(context, fitted.model, constants, fitted.inlets),
      partition(context, fitted.model.grid, fitted.limits, fitted.plan, fitted.newborns),
      seeded(seed(context, scene)),
      stepper(context, fitted.model, constants, inflow, partition),
      probes(context, scene, fitted.model, constants) {}

std::uint64_t Water::seed(gpu::Context& context, const Scene& scene) const {
  const fluid::Seeder seeder(context, scene, layout->model, constants, layout->lattices);
  for (const space::Chunk& chunk : partition.chunks()) seeder.fill(chunk.box, chunk.particles);
  const std::vector<std::uint32_t> counts = partition.counts();
  const std::uint64_t total = std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
  require_particles(scene, total);
  return total;
}

void Water::read(const std::function<void(std::span<const space::StoredParticle>)>& receive) const {
  std::uint64_t found = 0;
  partition.read([&](std::span<const space::StoredParticle> block) {
    found += block.size();
    receive(block);
  });
  if (found != alive())
    throw GpuError(std::format("the GPU holds {} of {} particles; it may have been reset", found, alive()));
}

}  // namespace myriad::world
