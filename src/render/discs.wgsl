// Particles as the eye sees them. Their system defines `particle_in`; see "system/shown_particle.wgsl".
#include "render/projection.wgsl"

var<uniform> cloud: Cloud;
var<uniform> strip: Strip;

struct Disc {
  centre: vec2f, // Pixels
  radius: f32,   // Pixels; 0 if there is nothing to draw
  depth: f32,
  shade: u32,
}

fn disc_in(slot: u32) -> Disc {
  if (slot >= cloud.slots) {
    return Disc();
  }
  let particle = particle_in(slot);
  // What has strayed over a periodic side is drawn at the other.
  let cell = particle.place.cell + cloud.period * (vec3i(particle.place.cell < vec3i()) - vec3i(particle.place.cell >= cloud.period));
  let cells = vec3f(cell - cloud.anchor.cell) + (particle.place.within - cloud.anchor.within);
  let shade = cloud.per_speed * length(particle.velocity) + cloud.per_value * particle.value;
  let seen = project(projection, cells * cloud.cell_size);
  if (!particle.is_alive || seen.z < projection.near + 2.0 * cloud.radius || seen.z > projection.far) {
    return Disc();
  }
  return Disc(seen.xy, cloud.radius * scale_at(projection, seen.z), seen.z, u32(255.0 * saturate(cloud.shade + shade) + 0.5));
}

// The corners of the part of the strip that a disc may cover.
fn bounds_of(disc: Disc) -> vec4f {
  return vec4f(max(disc.centre - disc.radius, vec2f(0.0, f32(strip.first_row))),
               min(disc.centre + disc.radius, vec2f(projection.size.x, f32(strip.end_row))));
}
