// Turns a splat buffer into a water plane that is still as lumpy as its particles.
// Also binds: projection, result, splats, stage, strip
#include "render/splat_buffer.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let pixel = pixel_in_strip(first_item(group) + lane);
  if (pixel.y >= strip.end_row) {
    return;
  }
  let words = splats[first_item(group) + lane];
  textureStore(result, pixel, pack_water(Water(splat_depth(words), f32(words.y) / 65536.0, f32(words.x & 255u) / 255.0, 0.0)));
}
