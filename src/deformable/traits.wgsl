// What never changes about a node, besides its row of `nodes`.
#include "gpu/table.wgsl"

var<table> traits;

struct Traits {
  radius: f32,    // m; two surfaces keep the sum of theirs apart
  cover: f32,     // m; at rest, balls of this radius round the vertices cover their faces. For a proxy, that of its ball
  stiffness: f32, // N/m; a bound on all of its stiffness but a membrane's
  star: u32,      // Its first row of `stars`
}

fn traits_of(node: u32) -> Traits {
  let row = load_floats(traits, node);
  return Traits(row.x, row.y, row.z, load_words(traits, node).w);
}
