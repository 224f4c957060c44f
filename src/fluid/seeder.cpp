#include "fluid/seeder.hpp"

#include "fluid/touches.hpp"
#include "solids/solids.hpp"

namespace myriad::fluid {
namespace {

struct Volumes {
  std::uint32_t count = 0;
  std::array<geometry::Solid, max_scene_objects> shapes;

  void describe(gpu::RecordLayout& record) const {
    record.named("Volumes").field("count", count).field("shapes", shapes);
  }
};

/// A block of one volume's sites.
struct SeedJob {
  gpu::Vec3i origin;  ///< A cell at or before the first site
  gpu::Vec3u first_position;
  gpu::Vec3u step;
  gpu::Vec3u sites;
  gpu::Vec3u id_strides;
  gpu::Vec3f velocity;
  std::uint32_t first_id = 0;
  std::uint32_t volume = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("SeedJob")
        .field("origin", origin)
        .field("first_position", first_position)
        .field("step", step);
    record.field("sites", sites).field("id_strides", id_strides).field("velocity", velocity);
    record.field("first_id", first_id).field("volume", volume);
  }
};

Volumes describe_volumes(const Scene& scene, const std::vector<Lattice>& lattices,
                         const solids::Solids* solids) {
  Volumes volumes;
  for (const Lattice& lattice : lattices) {
    geometry::Solid& shape = volumes.shapes.at(volumes.count) = lattice.shape.record();
    if (solids != nullptr)
      shape.figure = solids->model().figure_of_region(scene.fluid.volumes[volumes.count].shape);
    ++volumes.count;
  }
  return volumes;
}

}  // namespace

gpu::Shader Seeder::shader(const geometry::Variant& variant, bool solids) {
  return touch_shader("seed", variant, solids, gpu::declare_records<Volumes, SeedJob>());
}

Seeder::Seeder(gpu::Context& context, const Scene& scene, const Model& model, const ModelBuffers& constants,
               const std::vector<Lattice>& lattices)
    : context_(&context),
      lattices_(&lattices),
      id_step_(model.encoding.has_ids ? 1 : 0),
      volumes_(context.queue().upload("volumes", describe_volumes(scene, lattices, constants.solids))),
      job_(context, "seed job", sizeof(SeedJob)),
      shared_(constants.bindings() + gpu::Bindings{{"volumes", volumes_}, {"job", job_}}),
      kernel_(&context.kernel(shader(model.variant, constants.solids != nullptr))) {
  for (const FluidVolume& volume : scene.fluid.volumes)
    velocities_.emplace_back(model.grid.flatten(volume.velocity));
}

void Seeder::fill(const geometry::CellBox& cells, const space::ParticleList& particles) const {
  std::uint32_t volume_first_id = 0;
  for (std::uint32_t volume = 0; volume < lattices_->size(); ++volume) {
    const Lattice& lattice = (*lattices_)[volume];
    const SiteRange block = lattice.sites_in(cells).clipped(lattice.sites);
    if (block.count() > 0) {
      const glm::uvec3 size(lattice.sites.size());
      const glm::uvec3 strides = id_step_ * glm::uvec3(1, size.x, size.x * size.y);
      const glm::uvec3 skipped = glm::uvec3(block.min - lattice.sites.min) * strides;
      const SeedJob job{.origin = cells.min,
                        .first_position = lattice.anchor + block.min * lattice.step,
                        .step = lattice.step,
                        .sites = block.size(),
                        .id_strides = strides,
                        .velocity = velocities_[volume],
                        .first_id = volume_first_id + skipped.x + skipped.y + skipped.z,
                        .volume = volume};
      context_->queue().write_record(job_, job);
      context_->queue().run(
          kernel_->over(static_cast<std::uint64_t>(block.count()), shared_ + particles.bindings()));
    }
    volume_first_id += static_cast<std::uint32_t>(id_step_ * lattice.sites.count());
  }
}

}  // namespace myriad::fluid
