// A face that has torn bears nothing and meets nothing, for good.
#include "deformable/nodes.wgsl"

var<table> tears; // By face

fn is_torn(material: u32, face: u32) -> bool {
  if (materials[material].tear_strain == 0.0) {
    return false;
  }
  return load_words(tears, face).x != 0u;
}
