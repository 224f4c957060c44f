#include "myriad/renderer.hpp"

#include <format>

#include "gpu/canvas.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "render/view.hpp"
#include "world/state.hpp"

namespace myriad {
namespace {

RenderOptions validated(RenderOptions options) {
  constexpr std::uint32_t max_side = 8192;  // WebGPU's default limit
  if (options.width == 0 || options.height == 0 || options.width > max_side || options.height > max_side) {
    throw InputError(std::format("a picture of {} by {} pixels: each side must be from 1 to {}",
                                 options.width, options.height, max_side));
  }
  return options;
}

}  // namespace

struct Renderer::State {
  State(const World::State& drawn, const RenderOptions& size, const std::vector<gpu::Shader>& shaders)
      : world(&drawn),
        context(drawn.context),
        options(size),
        view(context->queue().upload("view", render::frame_domain(drawn.layout.model, size))),
        backdrop(*context, shaders.at(0)),
        spheres(*context, shaders.at(1)),
        canvas(*context, size.width, size.height) {}

  const World::State* world;
  std::shared_ptr<gpu::Context> context;
  RenderOptions options;
  gpu::Buffer view;
  gpu::QuadPipeline backdrop;
  gpu::QuadPipeline spheres;
  gpu::Canvas canvas;
};

Renderer::Renderer(const World& world, const RenderOptions& options)
    : state_(std::make_unique<State>(world.state(), validated(options),
                                     render::shaders(world.state().layout.model.variant))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Image Renderer::draw() {
  const World::State& world = *state_->world;
  world.stepper.require_sound_state();
  const gpu::Bindings shared = world.constants.bindings() + gpu::Bindings{{"view", state_->view}};
  const std::vector<std::uint32_t> counts = world.partition.counts();
  state_->canvas.clear();
  state_->canvas.draw(state_->backdrop, shared, 1);
  for (std::size_t chunk = 0; chunk < counts.size(); ++chunk) {
    state_->canvas.draw(state_->spheres, shared + world.partition.chunks()[chunk].bindings(), counts[chunk]);
  }
  return {state_->options.width, state_->options.height, state_->canvas.read()};
}

}  // namespace myriad
