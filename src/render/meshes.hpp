#pragma once

#include "gpu/canvas.hpp"
#include "render/gbuffer.hpp"
#include "solids/solids.hpp"

namespace myriad::render {

/// Draws the solids that are not fixed boxes or spheres. Only how their vertices are joined comes from the
/// host, and once; the points and the poses are the solver's.
class Meshes {
 public:
  /// Empty if the world has none.
  static std::optional<Meshes> of(World::State& world);

  /// Writes each G-buffer's opaque plane.
  void draw(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor) const;

  struct Rows;
  Meshes(gpu::Context& context, const solids::Solids& solids, const Rows& rows);

 private:
  gpu::Context* context_;
  const solids::Solids* solids_;
  gpu::Table vertices_;
  gpu::Table fans_;
  gpu::Table faces_;
  gpu::Table outlines_;  ///< The points of boxes and spheres, which the solver has none for
  gpu::Table placed_;
  gpu::Buffer anchor_;
  gpu::QuadPipeline pipeline_;
};

/// What "render/mesh_vertices.wgsl" and "render/mesh_faces.wgsl" need.
std::string declare_meshes();

}  // namespace myriad::render
