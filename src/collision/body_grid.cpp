#include "collision/body_grid.hpp"

#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::collision {

std::vector<gpu::Shader> BodyGrid::shaders() {
  return {shape_shader("collision/body_grid_insert"), shape_shader("collision/body_grid_publish")};
}

BodyGrid::BodyGrid(gpu::Context& context, const FrameRecord& frame, const gpu::Bindings& solids)
    : context_(&context),
      table_(context, "grid of bodies", 1 + frame.bodies() + (frame.body_slot_mask + 1) / 4),
      growths_(context, "grid of bodies", frame.bodies()) {
  if (frame.body_cell == 0) return;
  heads_ = {context, "grid of bodies", (frame.body_slot_mask + 2) * sizeof(std::uint32_t)};
  links_ = {context, "grid of bodies", frame.bodies() * sizeof(gpu::Row)};
  const gpu::Bindings own{
      {"body_grid", table_}, {"body_growths", growths_}, {"heads", heads_}, {"links", links_}};
  for (const gpu::Shader& shader : shaders())
    kernels_.push_back(context.kernel(shader).over(frame.bodies(), solids + own));
}

void BodyGrid::build() const {
  if (kernels_.empty()) return;
  context_->queue().clear(heads_);
  context_->queue().run(kernels_);
}

}  // namespace myriad::collision
