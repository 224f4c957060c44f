#include "fluid/inflow.hpp"

#include <format>

#include "gpu/queue.hpp"
#include "myriad/error.hpp"

namespace myriad::fluid {
namespace {

gpu::Shader inlet_shader(const char* name, const geometry::Variant& variant) {
  return fluid_shader(name, variant, gpu::declare_records<InletRecord>());
}

std::uint64_t lattice_sites(const Inlet& inlet) {
  return std::uint64_t{inlet.record.sites_across} * inlet.record.sites_along;
}

}  // namespace

std::vector<gpu::Shader> Inflow::shaders(const geometry::Variant& variant) {
  return {inlet_shader("inlet_count", variant), inlet_shader("inlet_emit", variant),
          inlet_shader("inlet_density", variant), inlet_shader("inlet_drive", variant)};
}

Inflow::Inflow(gpu::Context& context, const Model& model, const ModelBuffers& constants,
               const std::vector<Inlet>& inlets)
    : context_(&context), model_(&model), inlets_(&inlets) {
  gpu::Queue& queue = context.queue();
  const geometry::Grid& grid = model.grid;
  for (const Inlet& inlet : inlets) {
    for (const glm::ivec3& shift :
         grid.shifts_onto(inlet.cells, grid.cells().grown(space::halo_cells * grid.axes()))) {
      InletRecord image = inlet.record;
      image.centre.cell += shift;
      images_.push_back({&inlet, inlet.cells.shifted(shift), queue.upload("inlet", image)});
    }
    const gpu::Buffer record = queue.upload("inlet", inlet.record);
    const gpu::Buffer count(context, "open sites", sizeof(std::uint32_t));
    queue.run(context.kernel(inlet_shader("inlet_count", model.variant))
                  .over(lattice_sites(inlet),
                        constants.bindings() + gpu::Bindings{{"inlet", record}, {"open_sites", count}}));
    if (open_sites_.emplace_back(queue.read(count).record<std::uint32_t>()) == 0) {
      throw SceneError(std::format("emitters[{}]", inlet.emitter),
                       "nothing can flow: it lies inside a collider, or faces out of the domain");
    }
  }
}

Inflow::Work Inflow::work_on(const geometry::CellBox& box, std::uint64_t slots,
                             const gpu::Bindings& bindings) const {
  Work work;
  for (const Image& image : images_) {
    if (!image.cells.overlaps(box)) continue;
    const gpu::Bindings all = bindings + gpu::Bindings{{"inlet", image.record}};
    work.emit.push_back(
        context_->kernel(inlet_shader("inlet_emit", model_->variant)).over(lattice_sites(*image.inlet), all));
    work.density.push_back(context_->kernel(inlet_shader("inlet_density", model_->variant)).over(slots, all));
    work.drive.push_back(context_->kernel(inlet_shader("inlet_drive", model_->variant)).over(slots, all));
  }
  return work;
}

std::uint64_t Inflow::newborns(const geometry::CellBox& box) const {
  std::uint64_t most = 0;
  for (const Image& image : images_)
    most += image.cells.overlaps(box) ? image.inlet->sites * image.inlet->layers_in_step : 0;
  return most;
}

void Inflow::require_ids(double time) const {
  for (const Inlet& inlet : *inlets_) fluid::require_ids(inlet, *model_, time);
}

std::uint64_t Inflow::emitted_by(std::uint64_t ticks) const {
  std::uint64_t emitted = 0;
  for (std::size_t index = 0; index < open_sites_.size(); ++index)
    emitted += open_sites_[index] * (*inlets_)[index].layers_by(ticks);
  return emitted;
}

}  // namespace myriad::fluid
