#pragma once

#include <vector>

#include "myriad/renderer.hpp"
#include "particles/model.hpp"

namespace myriad::render {

/// Lengths are in reaches, from the domain's least corner.
struct View {
  gpu::Vec3f eye;
  gpu::Vec3f right;  ///< With `up`, scaled so that forward + right is the ray through the picture's edge
  gpu::Vec3f up;
  gpu::Vec3f forward;
  gpu::Vec3f domain;    ///< Its size
  float near = 0;       ///< The distance whose depth is 1
  float pixel = 0;      ///< A pixel's width at distance 1
  float radius = 0;     ///< Of a particle
  float top_speed = 0;  ///< m/s, at the end of the colour scale

  void describe(gpu::RecordLayout& record) const {
    record.named("View").field("eye", eye).field("right", right).field("up", up).field("forward", forward);
    record.field("domain", domain)
        .field("near", near)
        .field("pixel", pixel)
        .field("radius", radius)
        .field("top_speed", top_speed);
  }
};

/// Frames the whole domain: from the front in two dimensions, and from above a corner in three.
/// The particles' radius is in m, and their top speed in m/s.
View frame_domain(const geometry::Grid& grid, double radius, double top_speed, const RenderOptions& options);

gpu::Shader backdrop_shader(int dimensions);
gpu::Shader solid_shader(int dimensions);
gpu::Shader fluid_shader();
gpu::Shader plain_shader(const particles::Model& model);

}  // namespace myriad::render
