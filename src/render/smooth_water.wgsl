// One pass of a filter that keeps edges. Samples come in opposite pairs, and a pair counts by how near its
// midpoint is to the pixel's own depth. So a slope stays a slope, and sheets at different depths stay apart.
// Also binds: projection, stage
#include "render/each_pixel.wgsl"
#include "render/planes.wgsl"

// The radius in spacings, the least radius in pixels, the turn of the spiral, and 1 in the first pass.
var<uniform> pass_of: vec4f;
var<plane> water;
var<plane, write> result;

const PAIRS = 8;

fn work_on(pixel: vec2i) {
  var own = unpack_water(textureLoad(water, pixel, 0));
  if (!is_sky(own.depth)) {
    let scale = scale_at(projection, own.depth);
    let radius = max(pass_of.x * stage.spacing * scale, pass_of.y);
    let tolerance = max(2.0 * stage.spacing, 2.0 / scale);
    let steepest = 2.0 * tolerance + 12.0 * radius / scale;
    var sums = vec4f(0.0, own.thickness, own.speed, own.broken) * 0.5;
    var weights = 0.5;
    for (var k = 0; k < PAIRS; k++) {
      let offset = vec2i(round(radius * spiral(k, PAIRS, pass_of.z, 0.5)));
      let one = unpack_water(textureLoad(water, clamped(projection, pixel + offset), 0));
      let other = unpack_water(textureLoad(water, clamped(projection, pixel - offset), 0));
      let bend = 0.5 * (one.depth + other.depth) - own.depth;
      if (abs(bend) < tolerance && abs(one.depth - other.depth) < steepest) {
        let off = bend / tolerance;
        let weight = (1.0 - off * off) * (1.0 - off * off);
        sums += weight * vec4f(bend, 0.5 * vec3f(one.thickness + other.thickness, one.speed + other.speed, one.broken + other.broken));
        weights += weight;
      }
    }
    let mean = sums / weights;
    let broken = 1.0 - weights / (f32(PAIRS) + 0.5);
    own = Water(own.depth + mean.x, mean.y, mean.z, mix(mean.w, broken, max(pass_of.w, 0.35)));
  }
  textureStore(result, pixel, pack_water(own));
}
