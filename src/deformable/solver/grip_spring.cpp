#include "deformable/solver/grip_spring.hpp"

#include "deformable/network.hpp"
#include "gpu/context.hpp"
#include "gpu/queue.hpp"

namespace myriad::deformable {

std::vector<gpu::Shader> GripSpring::shaders() {
  return {deformable_shader("attach_grip"),
          deformable_shader("external_forces", gpu::declare_constant("IS_GRIPPED", true))};
}

GripSpring::GripSpring(gpu::Context& context, const Model& model, const collision::Model& shapes,
                       const Grip& grip, const gpu::Bindings& bindings)
    : context_(&context),
      shapes_(&shapes),
      grip_(grip),
      target_(context, "grip", sizeof(gpu::Row)),
      weights_(context, "grip", model.network->size()) {
  const gpu::Bindings all = gpu::Bindings{{"grip_target", target_}, {"grip_weights", weights_}} + bindings;
  move_to(grip.center);
  context.queue().run(context.kernel(shaders()[0]).over(weights_.size(), all));
  external_forces_ = context.kernel(shaders()[1]).over(weights_.size(), all);
}

void GripSpring::move_to(const Vec3& target) {
  const Domain& domain = shapes_->scene->domain;
  const glm::dvec3 within =
      glm::clamp(geometry::to_glm(target), geometry::to_glm(domain.min), geometry::to_glm(domain.max));
  const auto radius = std::bit_cast<std::int32_t>(static_cast<float>(grip_.radius));
  context_->queue().write_record(target_, glm::ivec4(shapes_->to_point(within), radius));
}

}  // namespace myriad::deformable
