// What a node gains from the level above. The fourth words of its mass's rows in `shares` are a and b, with T = a + b mass.
#include "deformable/implicit/blocks.wgsl"

var<table> parents;
var<table> shares;
var<table> coarser_accelerations;

fn correction_of(node: u32) -> vec3f {
  let list = load_words(parents, node);
  var smooth_part = vec3f();
#for each ROW_WORDS
  smooth_part += weights_in(list)[each] * load_floats(coarser_accelerations, nodes_in(list)[each]).xyz;
#end
  let diagonal = load_floats(shares, 3u * node + 1u);
  let products = load_floats(shares, 3u * node + 2u);
  return diagonal.w * smooth_part + products.w * times(Symmetric(diagonal.xyz, products.xyz), smooth_part);
}
