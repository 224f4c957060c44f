#include "fluid/emitters.hpp"
#include "fluid/seeder.hpp"
#include "myriad/world.hpp"
#include "particles/system.hpp"
#include "solids/solids.hpp"
#include "world/layout.hpp"

namespace myriad {
namespace {

void add_plain(gpu::Context& context, const Scene& scene, const particles::Model& model,
               std::uint64_t batch_bytes, Estimate& size) {
  for (const particles::Source& source : model.sources) {
    context.kernel(particles::System::shaders(model, source).front());  // Finds a mistake in its force
    size.particles += source.timetable.seeded;
    size.chunks += gpu::divide_rounding_up(
        source.timetable.seeded,
        particles::System::batch_size(batch_bytes, model, source, scene.simulation.duration,
                                      context.communicator().size()));
  }
  size.time_step = model.step;
}

void add_water(gpu::Context& context, const Scene& scene, const world::WaterLayout& layout,
               solids::Solids* solids, Estimate& size) {
  const fluid::ModelBuffers constants(context, layout.model, solids);
  const fluid::Emitters emitters(context, layout.model, constants, layout.emitters);
  const fluid::Seeder seeder(context, scene, layout.model, constants, layout.lattices, layout.seeds);
  const space::ParticleList counter(context, 0);
  std::uint64_t particles = 0;
  for (const space::PlannedChunk& chunk : layout.plan.chunks) {
    context.queue().clear(counter.header);
    seeder.fill(chunk.box, counter);
    particles += context.queue().read(counter.header).record<space::ListHeader>().count.value;
  }
  world::require_particles(scene, particles);
  size.particles += particles;
  size.chunks += layout.plan.chunks.size();
  size.time_step = layout.model.record.longest_step;
  size.sound_speed = layout.model.sound_speed;
}

}  // namespace

Estimate estimate(const Device& device, const Scene& scene) {
  gpu::Context& context = *device.context();
  const world::Layout layout(context, scene);
  Estimate size{.gpu_bytes = static_cast<std::uint64_t>(layout.needed.gpu),
                .host_bytes = static_cast<std::uint64_t>(layout.needed.host)};
  if (layout.plain)
    add_plain(context, scene, *layout.plain,
              particles::BatchStore::batch_limit(context, layout.plain_gpu_bytes), size);
  std::optional<solids::Solids> solids;
  if (layout.solids && layout.water) solids.emplace(device, *layout.solids);
  if (layout.solids && layout.solids->moves()) size.time_step = layout.solids->longest_step;
  if (layout.water) add_water(context, scene, *layout.water, solids ? &*solids : nullptr, size);
  return size;
}

}  // namespace myriad
