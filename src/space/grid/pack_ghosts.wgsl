// Copies the cells that other ranks need into the block.
// Also binds: patches, tiling
#include "space/grid/patch.wgsl"

@dynamic var<storage, read_write> block: array<u32>;
#if ONE_FLOAT
var<volume> field: r32float;
#end
#if TWO_WORDS
var<volume> field: rg32uint;
#end
#if FOUR_WORDS
var<volume> field: wide;
#end

fn copy(texel: vec3i, word: u32, merges: bool) {
#if FOUR_WORDS
  let words = load_field(texel);
#else
  let words = bitcast<vec4u>(textureLoad(field, texel, 0));
#end
#for k WORDS
  block[word + k] = words[k];
#end
}
