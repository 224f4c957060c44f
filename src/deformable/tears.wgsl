// A face that has torn bears nothing and meets nothing, for good.
#include "deformable/nodes.wgsl"

var<table> tears; // By face, and then by material for any of its faces

fn is_torn(material: u32, face: u32) -> bool {
  if (materials[material].tear_strain == 0.0) {
    return false;
  }
  return load_words(tears, face).x != 0u;
}

fn has_hole(material: u32) -> bool {
  return is_torn(material, counts.faces + material);
}
