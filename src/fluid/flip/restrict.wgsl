// What the sweeps have left unsolved, summed into the sources of the next coarser level.
//
// A tile knows only its own values, so it leaves two kinds of sum in its part of `solution`, which is spare until the way
// up. Texels 0 to 3 along each axis hold the residual of each coarse cell, as if the other tiles were zero. Texels 4 and 5
// along one axis hold what that lacks for the tiles below and above. The coarser level adds these up.

const SUMS_ACROSS = 6u;

var<workgroup> residuals: array<f32, WORKGROUP_SIZE>; // Of each lane's two cells

fn lane_of(local: vec3i) -> i32 {
  return (local.x >> 1u) + 4 * (local.y + TILE.y * local.z);
}

fn keep_rim_weights(tile: Tile, local: vec3i, row: Stencil) {
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  if (local[axis] == 0) {
    rim[rim_face(local, axis, false)] = row.low[axis];
  }
  if (local[axis] == tile.extent[axis] - 1) {
    rim[rim_face(local, axis, true)] = row.high[axis];
  }
#end
}

fn sum_at(tile: Tile, place: vec3i) -> f32 {
  let across = place >= vec3i(4);
  let is_high = any(place == vec3i(5));
  var sum = 0.0;
  if (!any(across)) {
#for corner CORNER_COUNT
    if (corner % 2u == 0u) {
      sum += residuals[lane_of(2 * place + in_block(corner, 1u))];
    }
#end
    return sum;
  }
  let axis = u32(across.y) + 2u * u32(across.z);
  let first = rim_face(2 * place, axis, is_high);
#for corner CORNER_COUNT
  if (corner < CORNERS / 2u) {
    let face = first + corner % 2u + 8u * (corner / 2u);
    let local = cell_beyond(tile, face) + select(1, -1, is_high) * vec3i(across);
    if (has_cell(tile, local)) {
      sum += rim[face] * values[(local.x + local.y + local.z) & 1][lane_of(local)];
    }
  }
#end
  return sum;
}

fn leave_sums(tile: Tile, lane: u32, residual: f32) {
  residuals[lane] = residual;
  workgroupBarrier(); // A sum reads those of several lanes.
  for (var index = lane; index < SUMS_ACROSS * SUMS_ACROSS * select(1u, SUMS_ACROSS, THREE_DIMENSIONS); index += WORKGROUP_SIZE) {
    let place = vec3i(vec3u(index % SUMS_ACROSS, index / (SUMS_ACROSS * SUMS_ACROSS), index / SUMS_ACROSS % SUMS_ACROSS));
    if (dot(vec3i(place >= vec3i(4)), vec3i(1)) <= 1) {
      textureStore(solution, texel_in(tile.slot, place), vec4f(sum_at(tile, place)));
    }
  }
  workgroupBarrier(); // The next tile overwrites the values.
}

// A tile with no liquid has left nothing, and nothing is linked to it. A period of one cell has no links either.
fn sum_from_beside(child: Tile, place: vec3i, side: vec3i, weight: f32) -> f32 {
  let slot = neighbour_of(child, side);
  let texel = texel_in(slot, select(place, select(vec3i(4), vec3i(5), side < vec3i()), side != vec3i()));
  return select(0.0, textureLoad(solution, texel).x, weight > 0.0 || slot == child.slot);
}

fn restricted_source(tile: Tile, local: vec3i, row: Stencil) -> f32 {
  let octant = local >> vec3u(2u);
  let child = tile_of(textureLoad(tile_links, child_link(tile.slot, octant), 0).x, 2 * tile.coordinates + octant, level - 1u);
  let place = local & vec3i(3);
  var sum = textureLoad(solution, texel_in(child.slot, place)).x;
#for kind DIMENSIONS
  const axis = kind * AXIS_STEP;
  if (place[axis] == 0) {
    sum += sum_from_beside(child, place, -unit(axis), row.low[axis]);
  }
  if (place[axis] == (child.extent[axis] - 1) >> 1u) {
    sum += sum_from_beside(child, place, unit(axis), row.high[axis]);
  }
#end
  return sum * (4.0 / f32(CORNERS));
}
