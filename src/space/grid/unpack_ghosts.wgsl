// Copies the cells that other ranks have sent from the block. Where they merge, zeros leave a cell as it is.
// Also binds: patches, tiling
#include "space/grid/patch.wgsl"

var<storage, read> block: array<u32>;
#if ONE_FLOAT
var<volume, write> field: r32float;
alias Texel = vec4f;
#else
alias Texel = vec4u;
#end
#if TWO_WORDS
var<volume, write> field: rg32uint;
#end
#if FOUR_WORDS
var<volume, write> field: rgba32uint;
#end

fn copy(texel: vec3i, word: u32, merges: bool) {
  var words = vec4u();
#for k WORDS
  words[k] = block[word + k];
#end
  if (!merges || any(words != vec4u())) {
    textureStore(field, texel, bitcast<Texel>(words));
  }
}
