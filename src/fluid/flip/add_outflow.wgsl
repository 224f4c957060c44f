// For a kernel whose surfaces return the outflow that they make. Before the solve that goes to the sources, and in it to the
// product.
#include "fluid/flip/stage.wgsl"

const SUMS_LOADS = false;

var<volume, read_write> field: r32float;

fn finish_cell(texel: vec3i, outflow: f32) {
  textureStore(field, texel, textureLoad(field, texel) + select(outflow, -outflow, stage == PREDICT));
}
