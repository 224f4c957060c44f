// Each solid as the step begins; see "rigid/bound.wgsl".
#include "gpu/table.wgsl"

var<table> bounds;

struct Bounds {
  low: vec3f,      // m from its position, of a box round all that it may touch
  high: vec3f,
  margin: f32,     // m; how far its surface may move, beyond what its velocity carries it
  rest: f32,       // s, for which a body has been at rest
  velocity: vec3f,
  spin: vec3f,
  position: vec3i,
  presence: u32,
}

fn bounds_of(shape: u32) -> Bounds {
  let low = load_floats(bounds, BOUNDS_ROWS * shape);
  let high = load_floats(bounds, BOUNDS_ROWS * shape + 1u);
  return Bounds(low.xyz, high.xyz, low.w, high.w, load_floats(bounds, BOUNDS_ROWS * shape + 2u).xyz,
                load_floats(bounds, BOUNDS_ROWS * shape + 3u).xyz, load_ints(bounds, BOUNDS_ROWS * shape + 4u).xyz,
                load_words(bounds, BOUNDS_ROWS * shape + 4u).w);
}
