#pragma once

#include "render/pointer_stirrer.hpp"
#include "webgpu/canvas.hpp"

namespace myriad::web {

/// A scene that runs on a canvas.
class Playback {
 public:
  Playback(const Device& device, const Scene& scene, const emscripten::val& canvas,
           const RenderOptions& size);

  /// Takes at most so many steps towards the next sixtieth of a second. The result does not depend on them.
  void advance(std::uint64_t steps);
  bool ended() const { return world_.time() >= world_.scene().simulation.duration; }
  void draw(const RenderOptions& size);

  /// Turns the camera about its target by angles in radians, and scales its distance.
  void orbit(double right, double up, double scale);
  void restyle(Colouring colour, bool surface, bool chunks);
  /// At a point of the picture, each of whose sides runs from 0 to 1.
  void stir(double x, double y);
  void stop_stirring() { pointer_stirrer_.reset(); }

  const World& world() const { return world_; }
  const Canvas& canvas() const { return canvas_; }

 private:
  Device device_;
  World world_;
  Renderer renderer_;
  Canvas canvas_;
  std::optional<render::PointerStirrer> pointer_stirrer_;
  std::uint64_t stops_reached_ = 0;
  bool camera_moved_ = false;
};

}  // namespace myriad::web
