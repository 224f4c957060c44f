// Copies the cells that other ranks have sent from the block. Where they merge, zeros leave a cell as it is.
// Also binds: patches, tiling
#include "space/grid/patch.wgsl"

@dynamic var<storage, read> block: array<u32>;
#if ONE_FLOAT
var<volume, write> field: r32float;
alias Texel = vec4f;
#end
#if TWO_WORDS
var<volume, write> field: rg32uint;
alias Texel = vec4u;
#end
#if FOUR_WORDS
var<volume, write> field: wide;
#end

fn copy(texel: vec3i, word: u32, merges: bool) {
  var words = vec4u();
#for k WORDS
  words[k] = block[word + k];
#end
  if (merges && all(words == vec4u())) {
    return;
  }
#if FOUR_WORDS
  store_field(texel, words);
#else
  textureStore(field, texel, bitcast<Texel>(words));
#end
}
