// Visits every sorted particle within one cell's width of a position, and about a tenth more that are
// slightly farther. The order depends only on the particles, never on the chunk, so sums come out the same.
// The including shader defines a `Visitor` and `fn visit(visitor: ptr<function, Visitor>, index: u32)`.
#include "space/store/coarse.wgsl"
#include "space/store/sorted.wgsl"

var<storage, read> coarse_codes: array<vec4u>;

// Up to 32 consecutive particles. Bit k of `hits` is set if particle `last - k` may be in reach.
struct Batch {
  last: u32,
  hits: u32,
}

// Rows differ widely in their hits from one particle to the next, but the totals do not. Collecting
// all rows before visiting any therefore keeps nearly every lane busy in the costly loop.
const MAX_BATCHES = 16u;
alias Batches = array<Batch, MAX_BATCHES>;

fn test_quad(hits: u32, centre: u32, codes: vec4u) -> u32 {
  var more = (hits << 1u) | may_be_near(centre, codes.x);
  more = (more << 1u) | may_be_near(centre, codes.y);
  more = (more << 1u) | may_be_near(centre, codes.z);
  return (more << 1u) | may_be_near(centre, codes.w);
}

// `count` goes on past MAX_BATCHES, and wraps up from below 0 while skipping.
fn collect_range(batches: ptr<function, Batches>, count: ptr<function, u32>, centre: u32, range: vec2u) {
  let begin = range.x;
  let end = range.y;
  if (begin >= end) {
    return;
  }
  for (var first = begin & ~3u; first < end; first += 32u) {
    let last = min(first + 32u, end) - 1u;
    var hits = 0u;
    for (var quad = first >> 2u; quad <= last >> 2u; quad += 2u) {
      hits = test_quad(test_quad(hits, centre, coarse_codes[quad]), centre, coarse_codes[quad + 1u]);
    }
    // Drops what was tested before the range's start and after its end.
    hits = (hits >> (~(last - first) & 7u)) & (0xFFFFFFFFu >> (31u - (last - max(first, begin))));
    if (hits != 0u) {
      if (*count < MAX_BATCHES) {
        batches[*count] = Batch(last, hits);
      }
      *count += 1u;
    }
  }
}

// The particles of the row of cells at (dy, dz) that lie along the chord of the support radius: the first and one past the last.
fn chord_of_row(units: vec3u, dy: i32, dz: i32) -> vec2u {
  let offset = vec2f(f32(dy), f32(dz));
  let within = within_cell(units).yz;
  let gap = max(offset - within, vec2f()) + max(within - (offset + 1.0), vec2f());
  let half_chord_squared = 1.0 - gap.x * gap.x - gap.y * gap.y;
  let half_chord = min(u32(sqrt(max(half_chord_squared, 0.0)) * UNITS_PER_CELL), 1u << CELL_BITS);
  let cell = cell_of(units);
  let row = row_entry(cell.y + dy, cell.z + dz);
  let begin = entry_starts[row + slice_of(units.x - half_chord)];
  let end = entry_starts[row + slice_of(units.x + half_chord) + 1u];
  return vec2u(begin, select(begin, end, half_chord_squared > 0.0));
}

fn collect_rows(batches: ptr<function, Batches>, count: ptr<function, u32>, position: vec3u, focus: vec3u) {
  let units = chunk_units(position);
  let centre = coarse_code(focus) & ~COARSE_MOAT;
  for (var dz = -1; dz <= 1; dz++) {
    let middle = chord_of_row(units, 0, dz);
    if (THREE_DIMENSIONS) {
      // The loads of three rows overlap. Those of all nine would take too many registers.
      let front = chord_of_row(units, -1, dz);
      let back = chord_of_row(units, 1, dz);
      collect_range(batches, count, centre, front);
      collect_range(batches, count, centre, middle);
      collect_range(batches, count, centre, back);
    } else {
      collect_range(batches, count, centre, middle);
    }
  }
}

// Leaves out most neighbours that are not also within a cell's width of `focus`.
fn visit_neighbours_near(visitor: ptr<function, Visitor>, position: vec3u, focus: vec3u) {
  var batches: Batches;
  // A wide kernel or a crowd has more batches than fit: search again, skipping those already visited.
  var visited = 0u;
  loop {
    var batch_count = 0u - visited;
    collect_rows(&batches, &batch_count, position, focus);
    var batch = Batch();
    var next = 0u;
    loop {
      if (batch.hits == 0u) {
        if (next == min(batch_count, MAX_BATCHES)) {
          break;
        }
        batch = batches[next];
        next++;
      }
      let bit = firstLeadingBit(batch.hits);
      batch.hits ^= 1u << bit;
      visit(visitor, batch.last - bit);
    }
    if (batch_count <= MAX_BATCHES) {
      break;
    }
    visited += MAX_BATCHES;
  }
}

fn visit_neighbours(visitor: ptr<function, Visitor>, position: vec3u) {
  visit_neighbours_near(visitor, position, position);
}
