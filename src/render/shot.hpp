#pragma once

#include "render/film.hpp"
#include "render/stage.hpp"

namespace myriad::render {

/// What the eye or the sun sees, before it is lit. The planes are laid out in "render/planes.wgsl".
class Shot {
 public:
  Shot(gpu::Context& context, const Scene& scene, glm::uvec2 size, bool has_meshes);

  /// Starts a picture, with blank films.
  void aim(const Lens& lens, const gpu::Buffer& stage);
  /// After the meshes and the particles: adds the floor and the obstacles, and moves the films into planes.
  void develop(bool fluid_as_surface);
  /// Runs a shader of picture_shader() at every pixel, with these planes, `lens` and `stage`.
  void run(const std::string& shader, const gpu::Bindings& more = {}) const;

  const Lens& lens() const { return lens_; }
  gpu::Bindings bindings() const;

  gpu::Texture opaque;
  gpu::Texture water;
  gpu::Texture spare;   ///< What a pass writes
  gpu::Texture depths;  ///< Of the meshes
  Film fluid;
  Film plain;

 private:
  void develop(const Film& film, const std::string& shader, Sight::Kind kind, gpu::Texture& into);

  gpu::Context* context_;
  Lens lens_;
  gpu::Buffer record_;
  const gpu::Buffer* stage_ = nullptr;
};

}  // namespace myriad::render
