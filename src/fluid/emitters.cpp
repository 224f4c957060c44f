#include "fluid/emitters.hpp"

#include <fmt/format.h>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::fluid {
namespace {

std::uint64_t lattice_sites(const FluidEmitter& emitter) {
  return std::uint64_t{emitter.record.sites_across} * emitter.record.sites_along;
}

}  // namespace

gpu::Shader Emitters::count_shader(const geometry::Variant& variant) {
  return fluid_shader("emitter_count", variant, gpu::declare_records<EmitterRecord>());
}

Emitters::Emitters(gpu::Context& context, const Model& model, const ModelBuffers& constants,
                   const std::vector<FluidEmitter>& emitters)
    : context_(&context), model_(&model), emitters_(&emitters) {
  gpu::Queue& queue = context.queue();
  const geometry::Grid& grid = model.grid;
  for (const FluidEmitter& emitter : emitters) {
    for (const glm::ivec3& shift :
         grid.shifts_onto(emitter.cells, grid.cells().grown(model.table.halo * grid.axes()))) {
      EmitterRecord image = emitter.record;
      image.centre.cell += shift;
      images_.push_back({&emitter, emitter.cells.shifted(shift), queue.upload("emitter", image)});
    }
    const gpu::Buffer record = queue.upload("emitter", emitter.record);
    const gpu::Buffer count(context, "open sites", sizeof(std::uint32_t));
    queue.run(context.kernel(count_shader(model.variant))
                  .over(lattice_sites(emitter),
                        constants.bindings() + gpu::Bindings{{"emitter", record}, {"open_sites", count}}));
    if (open_sites_.emplace_back(queue.read(count).record<std::uint32_t>()) == 0) {
      throw SceneError(fmt::format("emitters[{}]", emitter.index),
                       "nothing can flow: it lies inside a collider, or faces out of the domain");
    }
  }
}

space::ChunkTask Emitters::task(const gpu::Shader& shader, const gpu::Bindings& chunk, Items items) const {
  if (images_.empty()) return [](const space::ChunkVisit&) {};
  const gpu::Kernel* kernel = &context_->kernel(shader);
  // Most chunks meet few of the emitters, so each is bound when it is first met.
  return [=, this, bound = std::map<const Image*, gpu::Dispatch>()](const space::ChunkVisit& visit) mutable {
    for (const Image& image : images_) {
      if (!image.cells.overlaps(visit.box)) continue;
      const auto [found, is_new] = bound.try_emplace(&image);
      if (is_new) found->second = kernel->over(0, chunk + gpu::Bindings{{"emitter", image.record}});
      context_->queue().run(
          found->second.resized(items == Items::sites ? lattice_sites(*image.emitter) : visit.slots));
    }
  };
}

std::vector<gpu::Bindings> Emitters::images() const {
  std::vector<gpu::Bindings> all;
  all.reserve(images_.size());
  for (const Image& image : images_) all.push_back({{"emitter", image.record}});
  return all;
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
