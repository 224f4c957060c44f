// How much of the sun and of the sky each opaque pixel gets, from few samples. The 16 pixels of a square take
// different ones, and "render/shade.wgsl" pools them.
// Also binds: projection, stage, sun, sun_opaque, sun_water
#include "render/each_pixel.wgsl"
#include "render/sunlight.wgsl"

var<plane> opaque;
var<plane, write> result;

fn sky_seen_from(pixel: vec2i, point: vec3f, seen: Opaque, noise: vec2f) -> f32 {
  const TAPS = 8;
  let pixels = 0.06 * projection.size.y;
  let reach = pixels / scale_at(projection, seen.depth);
  var hidden = 0.0;
  for (var k = 0; k < TAPS; k++) {
    let place = spiral(k, TAPS, 6.2832 * noise.x, noise.y);
    let there = clamped(projection, pixel + vec2i(round(pixels * place * dot(place, place))));
    let depth = min(bitcast<f32>(textureLoad(opaque, there, 0).x), seen.depth + 4.0 * reach);
    let away = (point_at(there, depth) - point) / reach;
    let apart = length(away);
    hidden += saturate(dot(away, seen.normal) / (apart + 0.002) - 0.1) * saturate(1.0 - apart / 2.5);
  }
  return saturate(1.0 - 1.5 * hidden / f32(TAPS));
}

fn work_on(pixel: vec2i) {
  let seen = unpack_opaque(textureLoad(opaque, pixel, 0));
  var light = vec4f(0.5, 1.0, 0.0, 0.0); // Half the sun, the sky, and the root of a quarter of the tint depths
  if (!is_sky(seen.depth) && stage.has_shadows != 0u) {
    let index = u32((pixel.x & 3) + 4 * (pixel.y & 3));
    let noise = (vec2f(vec2u(index * 7u, reverseBits(index) >> 28u) & vec2u(15u)) + 0.5) / 16.0;
    let point = point_at(pixel, seen.depth);
    // The sun shines through cloth.
    let is_backlit = seen.material >> 8u == CLOTH && dot(seen.normal, stage.towards_sun) < 0.0;
    let water = water_above(point, noise);
    light = vec4f(0.5 * water.y * sun_seen_from(point, select(seen.normal, -seen.normal, is_backlit), noise),
                  sky_seen_from(pixel, point, seen, noise), sqrt(0.25 * water.x / stage.tint_depth), 0.0);
  }
  textureStore(result, pixel, vec4u(bitcast<u32>(seen.depth), pack4x8unorm(light), 0u, 0u));
}
