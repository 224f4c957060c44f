#include "myriad/body_transforms.hpp"

#include "gpu/download.hpp"
#include "gpu/queue.hpp"
#include "scene/check_values.hpp"
#include "world/state.hpp"

namespace myriad {

struct BodyTransforms::State {
  World::State& world() const { return *latest->state; }

  TransformBuffer fill() {
    count = world().contents.solids->write_transforms(transforms, origin);
    return {transforms.handle(), count};
  }

  std::shared_ptr<World::State::Latest> latest;
  std::shared_ptr<gpu::Context> context;
  Vec3 origin;
  gpu::Buffer transforms{*context, "bodies' transforms", sizeof(BodyTransform)};
  std::uint32_t count = 0;
};

BodyTransforms::BodyTransforms(const World& world, const Vec3& origin)
    : state_(std::make_unique<State>(world.state().latest, world.state().context, origin)) {
  scene::check_vector(world.scene(), "origin", origin);
}
BodyTransforms::BodyTransforms(BodyTransforms&& other) noexcept = default;
BodyTransforms& BodyTransforms::operator=(BodyTransforms&& other) noexcept = default;
BodyTransforms::~BodyTransforms() = default;

TransformBuffer BodyTransforms::update() {
  state_->world().require_sound_state();
  const TransformBuffer filled = state_->fill();
  state_->context->queue().submit();
  return filled;
}

TransformBuffer BodyTransforms::record(WGPUCommandEncoderImpl* encoder) {
  state_->world().require_recordable(encoder);
  TransformBuffer filled;
  state_->context->queue().record_into(encoder, [&] { filled = state_->fill(); });
  return filled;
}

std::uint32_t BodyTransforms::index_of(const std::string& name) const {
  return state_->world().number_of_body(name);
}

Later<std::vector<BodyTransform>> BodyTransforms::read_later() const {
  const std::uint32_t count = state_->count;
  if (count == 0) return Later(std::vector<BodyTransform>{});
  const auto items = std::make_shared<gpu::Download>(
      state_->context, std::array{gpu::Binding(state_->transforms, count * sizeof(BodyTransform))});
  return {[items] { return items->ready(); }, [items, count] { return items->items<BodyTransform>(count); }};
}

}  // namespace myriad
