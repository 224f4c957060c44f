#include "fluid/seeder.hpp"
#include "gpu/queue.hpp"
#include "myriad/world.hpp"
#include "world/layout.hpp"

namespace myriad {

Estimate estimate(const Device& device, const Scene& scene) {
  gpu::Context& context = *device.context();
  const world::Layout layout(context, scene);
  const fluid::ModelBuffers constants(context, layout.model);
  const fluid::Seeder seeder(context, scene, layout.model, constants, layout.lattices);
  const space::ParticleList counter(context, 0);
  for (const space::PlannedChunk& chunk : layout.plan.chunks) seeder.fill(chunk.box, counter);
  const std::uint32_t particles =
      context.queue().read(counter.header).record<space::ListHeader>().count.value;
  world::require_particles(particles);
  return {.particles = particles,
          .chunks = layout.plan.chunks.size(),
          .gpu_bytes = layout.gpu_bytes,
          .time_step = layout.model.record.longest_step,
          .sound_speed = layout.model.sound_speed};
}

}  // namespace myriad
