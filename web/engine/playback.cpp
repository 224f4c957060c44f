#include "engine/playback.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/triangles.hpp"

namespace myriad::web {
namespace {

constexpr double stops_per_second = 60;
constexpr double steepest = 1.5;  // rad; straight above its target a camera has no up

// A world leaves GPU memory only for the pictures that its scene asks for.
Scene with_pictures(Scene scene, const RenderOptions& size) {
  scene.output.formats = {FrameFormat::png};
  scene.view.size = {size.width, size.height};
  return scene;
}

}  // namespace

Playback::Playback(const Device& device, const Scene& scene, const emscripten::val& canvas,
                   const RenderOptions& size)
    : device_(device),
      world_(device, with_pictures(scene, size)),
      renderer_(world_, size),
      canvas_(device, canvas) {}

void Playback::advance(std::uint64_t steps) {
  const double before = world_.time();
  const double stop = std::min(static_cast<double>(stops_reached_ + 1) / stops_per_second,
                               world_.scene().simulation.duration);
  world_.set_stirrer(spoon_ ? std::optional(spoon_->stirrer()) : std::nullopt);
  if (world_.advance_to(stop, world_.steps() + steps)) ++stops_reached_;
  if (spoon_) spoon_->follow(world_.time() - before);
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
  Camera camera = renderer_.camera();
  const glm::dvec3 target = geometry::to_glm(camera.target);
  const glm::dvec3 arm = geometry::to_glm(camera.eye) - target;
  const Domain& domain = world_.scene().domain;
  const double across = glm::distance(geometry::to_glm(domain.min), geometry::to_glm(domain.max));
  const double distance = std::clamp(glm::length(arm) * scale, 1e-4 * across, 100 * across);
  const double azimuth = std::atan2(arm.y, arm.x) + right;
  const double elevation = std::clamp(std::atan2(arm.z, std::hypot(arm.x, arm.y)) + up, -steepest, steepest);
  const glm::dvec3 direction(std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth),
                             std::sin(elevation));
  camera.eye = geometry::to_vec3(target + distance * direction);
  renderer_.set_camera(camera);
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
  if (!spoon_) spoon_.emplace(world_, renderer_, across, down);
  spoon_->aim(renderer_.ray_through(across, down));
}

}  // namespace myriad::web
