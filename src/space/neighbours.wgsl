// Visits every sorted particle within one cell's width of a position, and about a tenth more that are
// slightly farther. The order depends only on the particles, never on the chunk, so sums come out the same.
// The including shader defines `fn visit(index: u32)`.
#include "space/chunk.wgsl"
#include "space/coarse.wgsl"

var<storage, read> entry_starts: array<u32>;
var<storage, read> coarse_codes: array<vec4u>;

fn sorted_count() -> u32 {
  return entry_starts[chunk.table_entries];
}

// Testing a batch first, and visiting only the hits, keeps most lanes busy in the costly loop.
fn visit_range(centre: u32, begin: u32, end: u32) {
  for (var first = begin & ~3u; first < end; first += 32u) {
    let last = min(first + 32u, end) - 1u;
    var hits = 0u;
    for (var quad = first >> 2u; quad <= last >> 2u; quad++) {
      let codes = coarse_codes[quad];
      hits = (hits << 1u) | may_be_near(centre, codes.x);
      hits = (hits << 1u) | may_be_near(centre, codes.y);
      hits = (hits << 1u) | may_be_near(centre, codes.z);
      hits = (hits << 1u) | may_be_near(centre, codes.w);
    }
    // Bit k now stands for particle last - k.
    hits = (hits >> (~last & 3u)) & (0xFFFFFFFFu >> (31u - (last - max(first, begin))));
    while (hits != 0u) {
      let bit = firstLeadingBit(hits);
      hits ^= 1u << bit;
      visit(last - bit);
    }
  }
}

fn visit_neighbours(position: vec3u) {
  const ROWS_ASIDE = i32(THREE_DIMENSIONS);
  let units = chunk_units(position);
  let cell = cell_of(units);
  let within = within_cell(units);
  let centre = coarse_code(position) & ~COARSE_MOAT;
  for (var dz = -1; dz <= 1; dz++) {
    let gap_z = max(f32(dz) - within.z, 0.0) + max(within.z - f32(dz + 1), 0.0);
    for (var dy = -ROWS_ASIDE; dy <= ROWS_ASIDE; dy++) {
      let gap_y = max(f32(dy) - within.y, 0.0) + max(within.y - f32(dy + 1), 0.0);
      let half_chord_squared = 1.0 - gap_y * gap_y - gap_z * gap_z;
      if (half_chord_squared > 0.0) {
        let half_chord = min(u32(sqrt(half_chord_squared) * UNITS_PER_CELL), 1u << CELL_BITS);
        let row = row_entry(cell.y + dy, cell.z + dz);
        let begin = entry_starts[row + slice_of(units.x - half_chord)];
        let end = entry_starts[row + slice_of(units.x + half_chord) + 1u];
        if (begin < end) {
          visit_range(centre, begin, end);
        }
      }
    }
  }
}
