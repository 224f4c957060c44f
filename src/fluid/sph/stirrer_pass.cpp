#include "fluid/sph/stirrer_pass.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/stirrer.hpp"
#include "gpu/queue.hpp"

namespace myriad::fluid::sph {
namespace {

// Held against a wall, the water across the sphere is compressed by (4/3) rate speed radius / c^2, which
// these limits keep below 7%.
Stirrer within_limits(Stirrer stirrer, const Model& model) {
  const double limit = model.sound_speed / 10;
  const double speed = glm::length(model.grid.flatten(stirrer.velocity));
  for (double& component : stirrer.velocity) component *= limit / std::max(speed, limit);
  stirrer.rate = std::min(stirrer.rate, model.sound_speed / (2 * stirrer.radius));
  return stirrer;
}

}  // namespace

gpu::Shader StirrerPass::shader(const geometry::Variant& variant) {
  return sph_shader("stirrer", variant, gpu::declare_records<geometry::StirrerRecord>());
}

void StirrerPass::set(const std::optional<Stirrer>& stirrer) {
  kernel_ = nullptr;
  if (!stirrer) return;
  record_.reserve(*context_, "stirrer", sizeof(geometry::StirrerRecord));
  context_->queue().write_record(record_,
                                 geometry::StirrerRecord::of(within_limits(*stirrer, *model_), model_->grid));
  kernel_ = &context_->kernel(shader(model_->variant));
}

void StirrerPass::run(const gpu::Bindings& chunk, std::uint64_t slots) const {
  if (kernel_ == nullptr) return;
  context_->queue().stage("stirrer");
  context_->queue().run(kernel_->over(slots, chunk + gpu::Bindings{{"stirrer", record_}}));
}

}  // namespace myriad::fluid::sph
