// Stamps the large spheres of the listed clusters, with a quad each.
// Also binds: cloud, projection, splats, strip
#include "render/stamp.wgsl"

var<storage, read> clusters: array<u32>;

struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) @interpolate(flat) disc: vec4f,
  @location(1) @interpolate(flat) shade: u32,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) index: u32) -> Corner {
  let disc = disc_in(clusters[index / WORKGROUP_SIZE] * WORKGROUP_SIZE + index % WORKGROUP_SIZE);
  let bounds = bounds_of(disc);
  if (disc.radius <= cloud.largest_splat || any(bounds.xy > bounds.zw)) {
    return Corner(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(), 0u);
  }
  let pixel = select(floor(bounds.xy), ceil(bounds.zw), quad_corner(corner) > vec2f());
  return Corner(clip_of(pixel), vec4f(disc.centre, disc.radius, disc.depth), disc.shade);
}

@fragment
fn fragment(corner: Corner) {
  stamp_if_covered(Disc(corner.disc.xy, corner.disc.z, corner.disc.w, corner.shade), vec2i(corner.clip.xy));
}
