#include "myriad/renderer.hpp"

#include <format>

#include "gpu/canvas.hpp"
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "render/solid_layer.hpp"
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

/// What one solver holds, seen in the lengths of its own grid. Depths are ratios, and so agree between
/// layers.
struct Layer {
  Layer(gpu::Context& context, const gpu::Shader& shader, const render::View& camera,
        const gpu::Bindings& constants)
      : pipeline(context, shader),
        view(context.queue().upload("view", camera)),
        shared(constants + gpu::Bindings{{"view", view}}) {}

  gpu::QuadPipeline pipeline;
  gpu::Buffer view;
  gpu::Bindings shared;
};

}  // namespace

struct Renderer::State {
  State(World::State& drawn, const RenderOptions& size)
      : world(&drawn),
        context(drawn.context),
        options(size),
        backdrop(*context, render::backdrop_shader(drawn.scene.simulation.dimensions)),
        canvas(*context, size.width, size.height) {
    if (drawn.water) {
      const fluid::Model& model = *drawn.water->model;
      water.emplace(*context, render::fluid_shader(),
                    render::frame_domain(model.grid, 0.62 * model.spacing, model.expected_speed, size),
                    drawn.water->constants.bindings());
    }
    if (drawn.plain) {
      const particles::Model& model = drawn.plain->model();
      plain.emplace(*context, render::plain_shader(model),
                    render::frame_domain(model.grid, 1.5 * model.grid.reach(), model.expected_speed, size),
                    drawn.plain->bindings());
    }
    if (drawn.solids) {
      const particles::Model scenery(drawn.scene);
      reach = scenery.grid.reach();
      grid = context->queue().upload("grid", scenery.grid.record());
      obstacles = context->queue().upload("obstacles", scenery.obstacles);
      solids.emplace(*context, render::solid_shader(drawn.scene.simulation.dimensions),
                     render::frame_domain(scenery.grid, 3 * reach, 0, size),
                     gpu::Bindings{{"grid", grid}, {"obstacles", obstacles}});
    }
  }

  World::State* world;
  std::shared_ptr<gpu::Context> context;
  RenderOptions options;
  gpu::QuadPipeline backdrop;
  gpu::Canvas canvas;
  std::optional<Layer> water;
  std::optional<Layer> plain;
  std::optional<Layer> solids;
  /// The solids are seen on the grid that plain particles would have.
  double reach = 0;
  gpu::Buffer grid;
  gpu::Buffer obstacles;
};

Renderer::Renderer(const World& world, const RenderOptions& options)
    : state_(std::make_unique<State>(world.state(), validated(options))) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Image Renderer::draw() {
  World::State& world = *state_->world;
  world.require_sound_state();
  gpu::Canvas& canvas = state_->canvas;
  canvas.clear();
  const auto& particles = state_->water ? state_->water : state_->plain;
  if (const auto& any = particles ? particles : state_->solids) canvas.draw(state_->backdrop, any->shared, 1);
  if (const auto& layer = state_->solids; layer && world.solids)
    render::draw_solids(*state_->context, canvas, layer->pipeline, layer->shared, *world.solids,
                        state_->reach);
  if (const auto& layer = state_->water; layer && world.water) {
    world.water->stepper->store().visit(space::Store::everywhere, [&](const space::Piece& piece) {
      canvas.draw(layer->pipeline, layer->shared + piece.bindings, static_cast<std::uint32_t>(piece.slots));
    });
  }
  if (const auto& layer = state_->plain; layer && world.plain) {
    world.plain->visit([&](const gpu::Buffer& records, std::uint64_t filled) {
      canvas.draw(layer->pipeline, layer->shared + gpu::Bindings{{"records", records}},
                  static_cast<std::uint32_t>(filled));
    });
  }
  return {state_->options.width, state_->options.height, state_->canvas.read()};
}

}  // namespace myriad
