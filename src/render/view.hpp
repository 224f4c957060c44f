#pragma once

#include <vector>

#include "fluid/model.hpp"
#include "myriad/renderer.hpp"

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
View frame_domain(const fluid::Model& model, const RenderOptions& options);

/// The backdrop's, then the spheres'.
std::vector<gpu::Shader> shaders(const geometry::Variant& variant);

}  // namespace myriad::render
