#include "solids/deformable/hand.hpp"

#include "gpu/context.hpp"
#include "gpu/queue.hpp"
#include "solids/deformable/network.hpp"

namespace myriad::solids {

std::vector<gpu::Shader> Hand::shaders() {
  return {deformable_shader("take_hold"),
          deformable_shader("steady", gpu::declare_constant("IS_HELD", true))};
}

Hand::Hand(gpu::Context& context, const Model& model, const Grip& grip, const gpu::Bindings& bindings)
    : context_(&context),
      model_(&model),
      grip_(grip),
      place_(context, "grip", sizeof(gpu::Row)),
      held_(context, "grip", model.deformable ? model.deformable->network->size() : 0) {
  const gpu::Bindings all = gpu::Bindings{{"hand", place_}, {"held", held_}} + bindings;
  move_to(grip.center);
  context.queue().run(context.kernel(shaders()[0]).over(held_.size(), all));
  pull_ = context.kernel(shaders()[1]).over(held_.size(), all);
}

void Hand::move_to(const Vec3& target) {
  const Domain& domain = model_->scene->domain;
  const glm::dvec3 within =
      glm::clamp(geometry::to_glm(target), geometry::to_glm(domain.min), geometry::to_glm(domain.max));
  const auto radius = std::bit_cast<std::int32_t>(static_cast<float>(grip_.radius));
  context_->queue().write_record(place_, glm::ivec4(model_->to_point(within), radius));
}

}  // namespace myriad::solids
