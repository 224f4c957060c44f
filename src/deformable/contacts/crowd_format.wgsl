// The stars that may meet any other are few, and each takes long. So they are listed in `crowd`, in any order. A place's first row has
// the star's node, and how many others its walk has found, up to MAX_NOTED + 1. Its further rows have those, up to MAX_NOTED.
#include "deformable/nodes.wgsl"

fn noted_row(place: u32, index: u32) -> u32 {
  return (1u + index / 4u) * counts.paired_end + place;
}
