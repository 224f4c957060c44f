#pragma once

#include "gpu/canvas.hpp"
#include "gpu/table.hpp"
#include "render/gbuffer.hpp"
#include "system/contents.hpp"

namespace myriad::render {

/// Draws the solids that are not fixed boxes or spheres. Only how their vertices are joined comes from the
/// host, and once; the points and the poses are the solver's.
class Meshes {
 public:
  /// Empty if the world has none.
  static std::optional<Meshes> of(gpu::Context& context, const Scene& scene, system::SolidSet& solids);

  /// Writes each G-buffer's opaque plane.
  void draw(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor) const;

  struct Rows;
  Meshes(gpu::Context& context, system::SolidSet& solids, const Rows& rows);

 private:
  gpu::Context* context_;
  system::SolidSet* solids_;
  gpu::Table vertices_;
  gpu::Table fans_;
  gpu::Table faces_;
  gpu::Table placed_;
  gpu::Buffer vertex_count_;
  const gpu::Kernel* place_;
  gpu::QuadPipeline pipeline_;
};

}  // namespace myriad::render
