// A pixel of a splat buffer has two words, which only ever take maxima or sums, so the particles' order does not
// matter. The first is the nearest depth's key above that particle's shade. For a surface the second is the
// water's thickness in 1 / 65,536 of the spacing; for spheres it is the key's top 18 bits above 14 of normal.
#include "render/discs.wgsl"

var<storage, read_write> splats: array<atomic<u32>>;

// Most particles are hidden, and a load is cheaper than an atomic.
fn raise(word: u32, value: u32) {
  if (value > atomicLoad(&splats[word])) {
    atomicMax(&splats[word], value);
  }
}

// `across` is in radii from the centre, and `share` is how much of the particle's volume the pixel gets.
fn stamp(disc: Disc, pixel: vec2i, across: vec2f, bulge: f32, share: f32) {
  let word = 2u * u32((pixel.y - strip.first_row) * i32(projection.size.x) + pixel.x);
  let key = key_of(disc.depth - cloud.radius * bulge);
  raise(word, (key << 8u) | disc.shade);
  if (cloud.spacing > 0.0) {
    let pixels_apart = disc.radius * (cloud.spacing / cloud.radius);
    atomicAdd(&splats[word + 1u], u32(65536.0 * share * pixels_apart * pixels_apart + 0.5));
  } else {
    let normal = vec2u(across * 63.0 + 63.5);
    raise(word + 1u, ((key >> 6u) << 14u) | (normal.y << 7u) | normal.x);
  }
}

fn stamp_if_covered(disc: Disc, pixel: vec2i) {
  let across = (vec2f(pixel) + 0.5 - disc.centre) / disc.radius;
  let bulge_squared = 1.0 - dot(across, across);
  if (bulge_squared > 0.0) {
    let bulge = sqrt(bulge_squared);
    // Over the disc, the bulge adds up to 2 pi r^2 / 3.
    stamp(disc, pixel, across, bulge, 0.4775 * bulge / (disc.radius * disc.radius));
  }
}
