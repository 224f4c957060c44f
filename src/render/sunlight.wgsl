// What the sun's G-buffer says of a point.
#include "render/planes.wgsl"

var<uniform> sun: Projection;
var<plane> sun_opaque;
var<plane> sun_water;

const SUN_RADIUS = 0.045; // rad

fn opaque_depth_at(pixel: vec2f) -> f32 {
  return bitcast<f32>(textureLoad(sun_opaque, clamped(sun, vec2i(floor(pixel))), 0).x);
}

fn water_at(pixel: vec2f) -> Water {
  return unpack_water(textureLoad(sun_water, clamped(sun, vec2i(floor(pixel))), 0));
}

// 1 well inside the sun's G-buffer, and 0 outside it.
fn shadow_strength(pixel: vec2f) -> f32 {
  let edge = min(pixel, sun.size - pixel) / sun.size;
  return saturate(min(edge.x, edge.y) / 0.02) * f32(stage.has_shadows);
}

// The share of the sun's disc that opaque things leave free. The penumbra is as wide as the nearest of them is
// far. `noise` is from 0 to 1.
fn sun_seen_from(point: vec3f, normal: vec3f, noise: vec2f) -> f32 {
  const SEARCHES = 6;
  const TAPS = 6;
  let seen = project(sun, point + normal * (1.5 / sun.focal));
  let strength = shadow_strength(seen.xy);
  if (strength == 0.0) {
    return 1.0;
  }
  // The receiver is taken as a plane, whose depth changes by so much with each pixel.
  let tilt = seen_from(sun, normal);
  let slope = tilt.xy / (max(-tilt.z, 0.25) * sun.focal);
  let depth = seen.z - 1.5 / sun.focal;
  let widest = 0.015 * sun.size.x + 1.0;
  var blockers = vec2f();
  for (var k = 0; k <= SEARCHES; k++) {
    let offset = widest * f32(k < SEARCHES) * spiral(k, SEARCHES, 6.2832 * noise.x, noise.y);
    let gap = depth + min(dot(slope, offset), 0.0) - opaque_depth_at(seen.xy + offset);
    blockers += select(vec2f(), vec2f(gap, 1.0), gap > 0.0);
  }
  if (blockers.y == 0.0) {
    return 1.0;
  }
  let radius = clamp(SUN_RADIUS * sun.focal * blockers.x / blockers.y, 1.5, widest);
  var hidden = 0.0;
  for (var k = 0; k < TAPS; k++) {
    let offset = radius * spiral(k, TAPS, 6.2832 * noise.x, noise.y);
    hidden += f32(opaque_depth_at(seen.xy + offset) < depth + min(dot(slope, offset), 0.0));
  }
  return 1.0 - strength * hidden / f32(TAPS);
}

// The metres of water between a point and the sun, and the factor by which its surface gathers the light.
fn water_above(point: vec3f, noise: vec2f) -> vec2f {
  let seen = project(sun, point);
  let strength = shadow_strength(seen.xy) * f32(stage.has_surface);
  if (strength == 0.0) {
    return vec2f(0.0, 1.0);
  }
  let step = max(1.5 * stage.spacing * sun.focal, 2.0);
  let pixel = seen.xy + 0.75 * step * spiral(0, 1, 6.2832 * noise.x, noise.y);
  let above = water_at(pixel);
  if (above.depth >= seen.z) {
    return vec2f(0.0, 1.0);
  }
  let around = water_at(pixel + vec2f(step, 0.0)).depth + water_at(pixel - vec2f(step, 0.0)).depth +
               water_at(pixel + vec2f(0.0, step)).depth + water_at(pixel - vec2f(0.0, step)).depth;
  // Under a curvature k, a beam's area changes by 1 - (1 - 1 / n) k d over a distance d.
  let curvature = min(around - 4.0 * above.depth, sun.far) * sun.focal * sun.focal / (step * step);
  let area = abs(1.0 - 0.25 * curvature * (seen.z - above.depth));
  let gathered = 0.8 / clamp(area, 0.45, 1.7);
  return vec2f(strength * min(above.thickness * stage.spacing, seen.z - above.depth), mix(1.0, gathered, strength));
}
