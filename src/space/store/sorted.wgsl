// A chunk's particles as the sorter leaves them.
#include "space/store/chunk.wgsl"

var<storage, read> entry_starts: array<u32>;
var<storage, read> sorted_positions: array<vec4u>;

fn sorted_count() -> u32 {
  return entry_starts[chunk.table_entries];
}
