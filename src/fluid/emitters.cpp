#include "fluid/emitters.hpp"

#include <fmt/format.h>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::fluid {
namespace {

gpu::Shader emitter_shader(const char* name, const geometry::Variant& variant) {
  return fluid_shader(name, variant, gpu::declare_records<EmitterRecord>());
}

std::uint64_t lattice_sites(const FluidEmitter& emitter) {
  return std::uint64_t{emitter.record.sites_across} * emitter.record.sites_along;
}

}  // namespace

std::vector<gpu::Shader> Emitters::shaders(const geometry::Variant& variant) {
  return {emitter_shader("emitter_count", variant), emitter_shader("emit", variant),
          emitter_shader("sph/emitter_density", variant), emitter_shader("sph/emitter_drive", variant)};
}

Emitters::Emitters(gpu::Context& context, const Model& model, const ModelBuffers& constants,
                   const std::vector<FluidEmitter>& emitters)
    : context_(&context), model_(&model), emitters_(&emitters) {
  gpu::Queue& queue = context.queue();
  const geometry::Grid& grid = model.grid;
  for (const FluidEmitter& emitter : emitters) {
    for (const glm::ivec3& shift :
         grid.shifts_onto(emitter.cells, grid.cells().grown(space::halo_cells * grid.axes()))) {
      EmitterRecord image = emitter.record;
      image.centre.cell += shift;
      images_.push_back({&emitter, emitter.cells.shifted(shift), queue.upload("emitter", image)});
    }
    const gpu::Buffer record = queue.upload("emitter", emitter.record);
    const gpu::Buffer count(context, "open sites", sizeof(std::uint32_t));
    queue.run(context.kernel(emitter_shader("emitter_count", model.variant))
                  .over(lattice_sites(emitter),
                        constants.bindings() + gpu::Bindings{{"emitter", record}, {"open_sites", count}}));
    if (open_sites_.emplace_back(queue.read(count).record<std::uint32_t>()) == 0) {
      throw SceneError(fmt::format("emitters[{}]", emitter.index),
                       "nothing can flow: it lies inside a collider, or faces out of the domain");
    }
  }
}

Emitters::Work Emitters::work_on(const geometry::CellBox& box, std::uint64_t slots,
                                 const gpu::Bindings& bindings) const {
  Work work;
  for (const Image& image : images_) {
    if (!image.cells.overlaps(box)) continue;
    const gpu::Bindings all = bindings + gpu::Bindings{{"emitter", image.record}};
    work.emit.push_back(
        context_->kernel(emitter_shader("emit", model_->variant)).over(lattice_sites(*image.emitter), all));
    work.density.push_back(
        context_->kernel(emitter_shader("sph/emitter_density", model_->variant)).over(slots, all));
    work.drive.push_back(
        context_->kernel(emitter_shader("sph/emitter_drive", model_->variant)).over(slots, all));
  }
  return work;
}

std::uint64_t Emitters::newborns(const geometry::CellBox& box) const {
  std::uint64_t most = 0;
  for (const Image& image : images_)
    most += image.cells.overlaps(box) ? image.emitter->sites * image.emitter->layers_in_step : 0;
  return most;
}

void Emitters::require_ids(double time) const {
  for (const FluidEmitter& emitter : *emitters_) fluid::require_ids(emitter, *model_, time);
}

std::uint64_t Emitters::emitted_by(std::uint64_t ticks) const {
  std::uint64_t emitted = 0;
  for (std::size_t index = 0; index < open_sites_.size(); ++index)
    emitted += open_sites_[index] * (*emitters_)[index].layers_by(ticks);
  return emitted;
}

}  // namespace myriad::fluid
