#include "fluid/solid_stepper.hpp"

#include "fluid/records.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid {

gpu::Shader SolidStepper::shader() {
  gpu::Shader shader = fluid_shader("publish_step", {}, gpu::declare_records<collision::TimeStep>());
  shader.workgroup_size = 1;
  return shader;
}

SolidStepper::SolidStepper(gpu::Context& context, solids::Solids& solids, const gpu::Bindings& shared)
    : context_(&context), solids_(&solids) {
  const gpu::Kernel& kernel = context.kernel(shader());
  for (std::uint32_t left = solids.model().substeps; left > 0; --left) {
    const glm::vec2 substep(left - 1, solids.model().substeps);
    constants_.push_back(context.constants(std::as_bytes(std::span(&substep, 1))));
    substeps_.push_back(kernel.over(1, shared + gpu::Bindings{{"substep", *constants_.back()}}));
  }
}

void SolidStepper::run(solids::Solids::Shares shares) const {
  context_->queue().stage("solids");
  for (const gpu::Dispatch& substep : substeps_) {
    context_->queue().run(substep);
    if (&substep == substeps_.data()) solids_->take_fluid_loads(shares);
    solids_->step();
  }
}

}  // namespace myriad::fluid
