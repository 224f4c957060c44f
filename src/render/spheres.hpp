#pragma once

#include "geometry/grid.hpp"
#include "gpu/canvas.hpp"
#include "render/colour_scale.hpp"
#include "render/gbuffer.hpp"

namespace myriad::particles {
struct Model;
class Systems;
}  // namespace myriad::particles

namespace myriad::world {
struct Water;
}

namespace myriad::render {

/// How some particles are drawn. Lengths are in m.
struct Cloud {
  geometry::Place anchor;
  gpu::Vec3f cell_size;
  gpu::Vec3i period;  ///< In cells
  float radius = 0;
  float spacing = 0;        ///< 0 unless they are drawn for a surface
  float largest_splat = 0;  ///< Pixels of radius; larger spheres are left to the rasteriser
  /// A shade, from 0 to 1, is shade + per_speed |v| + per_other (the compression, or the slot).
  float shade = 0;
  float per_speed = 0;
  float per_other = 0;
  std::uint32_t slots = 0;  ///< Of plain particles
  std::uint32_t culls = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Cloud").field("anchor", anchor).field("cell_size", cell_size).field("period", period);
    record.field("radius", radius).field("spacing", spacing).field("largest_splat", largest_splat);
    record.field("shade", shade).field("per_speed", per_speed).field("per_other", per_other);
    record.field("slots", slots).field("culls", culls);
  }
};

/// Stamps a world's fluid, or its plain particles, on the splat buffers of some G-buffers.
class Spheres {
 public:
  Spheres(World::State& world, const world::Water& water);
  Spheres(World::State& world, particles::Systems& systems);

  /// `scale` gives the shades, and for a surface it is that of speed.
  void stamp(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor, const ColourScale& scale,
             bool as_surface, bool culls);

 private:
  Spheres(World::State& world, const particles::Model* plain, const geometry::Grid& grid);

  void stamp_fluid(Cloud cloud, const ColourScale& scale, bool as_surface);
  void stamp_plain(Cloud cloud, const ColourScale& scale);
  Extent extent_of(const geometry::CellBox& cells, double radius) const;
  bool may_show(const GBuffer& gbuffer, const Strip& strip, const Extent& extent) const;
  void stamp_piece(const gpu::Bindings& particles, std::uint64_t slots, const Extent& extent, double radius);

  World::State* world_;
  const world::Water* water_ = nullptr;
  particles::Systems* systems_ = nullptr;
  const particles::Model* plain_;  ///< Null for the fluid
  const geometry::Grid* grid_;
  const gpu::Kernel* splat_;
  std::optional<gpu::QuadPipeline> large_;
  gpu::Buffer cloud_;
  gpu::Buffer clusters_;   ///< Those in sight that have large spheres
  gpu::Buffer arguments_;  ///< Of their draw

  // Of the picture under way.
  std::vector<GBuffer*> gbuffers_;
  glm::dvec3 anchor_{0};
  bool culls_ = true;
};

}  // namespace myriad::render
