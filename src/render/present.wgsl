// Averages the finished samples into the picture's pixels, which `projection` counts.
// Also binds: projection
#include "render/projection.wgsl"

var<plane> finished;

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(quad_corner(corner), 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let scale = vec2f(textureDimensions(finished)) / projection.size;
  let side = select(i32(ceil(scale.x - 0.001)), 2, scale.x < 0.999);
  var sum = vec3f();
  for (var y = 0; y < side; y++) {
    for (var x = 0; x < side; x++) {
      let place = (floor(pixel.xy) + (vec2f(vec2i(x, y)) + 0.5) / f32(side)) * scale;
      let colour = unpack4x8unorm(textureLoad(finished, vec2i(place), 0).y).rgb;
      sum += colour * colour; // Near enough to linear
    }
  }
  return vec4f(sqrt(sum) / f32(side), 1.0);
}
