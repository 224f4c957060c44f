#include "engine/playback.hpp"

#include <algorithm>

#include "render/orbit.hpp"
#include "world/picture_room.hpp"

namespace myriad::web {
namespace {

constexpr double stops_per_second = 60;

}  // namespace

Playback::Playback(const Device& device, const Scene& scene, const emscripten::val& canvas,
                   const RenderOptions& size)
    : device_(device),
      world_(device, world::with_pictures(scene, size)),
      renderer_(world_, size),
      canvas_(device, canvas) {}

void Playback::advance(std::uint64_t steps) {
  const double before = world_.time();
  const double stop = std::min(static_cast<double>(stops_reached_ + 1) / stops_per_second,
                               world_.scene().simulation.duration);
  world_.set_stirrer(pointer_stirrer_ ? std::optional(pointer_stirrer_->stirrer()) : std::nullopt);
  if (world_.advance_to(stop, world_.steps() + steps)) ++stops_reached_;
  if (pointer_stirrer_) pointer_stirrer_->follow(world_.time() - before);
}

void Playback::draw(const RenderOptions& size) {
  if (size.width != renderer_.size().width || size.height != renderer_.size().height) {
    renderer_.resize(size);
    if (!camera_moved_) renderer_.set_camera(renderer_.scene_camera());
  }
  canvas_.show(renderer_.draw_on_gpu());
  device_.finish();  // So that pictures never queue up
}

void Playback::orbit(double right, double up, double scale) {
  renderer_.set_camera(
      render::zoomed(render::orbited(renderer_.camera(), right, up), scale, renderer_.scene_camera()));
  camera_moved_ = true;
}

void Playback::restyle(Colouring colour, bool surface, bool chunks) {
  Style style = renderer_.style();
  if (colour != style.colour) style.range.reset();
  style.colour = colour;
  style.surface = surface;
  style.chunks = chunks;
  renderer_.set_style(style);
}

void Playback::stir(double x, double y) {
  const double across = x * renderer_.size().width;
  const double down = y * renderer_.size().height;
  if (!pointer_stirrer_) pointer_stirrer_.emplace(world_, renderer_, across, down);
  pointer_stirrer_->aim(renderer_.ray_through(across, down));
}

}  // namespace myriad::web
