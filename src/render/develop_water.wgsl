// Turns a film into a water plane that is still as lumpy as its particles.
#include "render/film.wgsl"

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let pixel = pixel_in_strip(first_item(group) + lane);
  if (pixel.y >= strip.end_row) {
    return;
  }
  let words = film[first_item(group) + lane];
  textureStore(result, pixel, pack_water(Water(depth_on_film(words), f32(words.y) / 65536.0, f32(words.x & 255u) / 255.0, 0.0)));
}
