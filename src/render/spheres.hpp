#pragma once

#include "geometry/grid.hpp"
#include "gpu/canvas.hpp"
#include "render/colour_scale.hpp"
#include "render/gbuffer.hpp"
#include "system/contents.hpp"

namespace myriad::render {

/// How some particles are drawn. Lengths are in m.
struct Cloud {
  geometry::Place anchor;
  gpu::Vec3f cell_size;
  gpu::Vec3i period;  ///< In cells
  float radius = 0;
  float spacing = 0;        ///< 0 unless they are drawn for a surface
  float largest_splat = 0;  ///< Pixels of radius; larger spheres are left to the rasteriser
  /// A shade, from 0 to 1, is shade + per_speed |v| + per_value ShownParticle.value.
  float shade = 0;
  float per_speed = 0;
  float per_value = 0;
  std::uint32_t slots = 0;
  std::uint32_t culls = 0;

  void describe(gpu::RecordLayout& record) const {
    record.named("Cloud").field("anchor", anchor).field("cell_size", cell_size).field("period", period);
    record.field("radius", radius).field("spacing", spacing).field("largest_splat", largest_splat);
    record.field("shade", shade).field("per_speed", per_speed).field("per_value", per_value);
    record.field("slots", slots).field("culls", culls);
  }
};

/// Stamps a set of particles on the splat buffers of some G-buffers.
class Spheres {
 public:
  Spheres(gpu::Context& context, system::ParticleSet& particles);

  const system::ParticleSet::Appearance& appearance() const { return look_; }

  /// `scale` gives the shades, and for a surface it is that of speed.
  void stamp(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor, const ColourScale& scale,
             bool as_surface, bool culls);

 private:
  Extent extent_of(const geometry::CellBox& cells, double radius) const;
  bool may_show(const GBuffer& gbuffer, const Strip& strip, const Extent& extent) const;
  void stamp_piece(const gpu::Bindings& particles, std::uint64_t slots, const Extent& extent, double radius);

  gpu::Context* context_;
  system::ParticleSet* particles_;
  system::ParticleSet::Appearance look_;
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
