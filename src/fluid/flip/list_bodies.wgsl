// Lists the bodies that the particles of each block may meet, once the bodies have moved; see "fluid/flip/blocks.wgsl".
// Also binds: body_grid, clock, flip, fluid, frame, grid, poses, shapes, surface_boxes, surface_faces, surface_points,
//   surface_velocities, tile_keys, tile_links, tiling
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/gather_bodies.wgsl"
#include "fluid/flip/time.wgsl"
#include "gpu/dispatch.wgsl"
#include "space/grid/tiles.wgsl"

var<uniform> tile_totals: TileTotals;
var<table> old_poses;
var<volume> faces_x: rg32uint;
var<volume> faces_y: rg32uint;
var<volume> faces_z: rg32uint;
var<volume, write> body_lists: rgba32uint;

const MARGIN = 0.6; // Cells, for the shifts that even out the density
const STEPS = 127.0 / LISTED_SHIFT_SCALE;

var<workgroup> shift_bounds: array<atomic<i32>, 6>; // In steps: the least along each axis, and then the greatest
var<workgroup> sorted: array<u32, MOST_LISTED>;

// In cells.
fn bound_of_shifts(first: u32) -> vec3f {
  return vec3f(vec3i(atomicLoad(&shift_bounds[first]), atomicLoad(&shift_bounds[first + 1u]), atomicLoad(&shift_bounds[first + 2u]))) / STEPS;
}

// A particle moves with a mean of the faces round it.
fn bound_shifts(tile: Tile, corner: vec3i, lane: u32) {
  const AROUND = vec3u(BLOCK + AXES + 1);
  var low = vec3f(1e9);
  var high = vec3f(-1e9);
  for (var index = lane; index < AROUND.x * AROUND.y * AROUND.z; index += WORKGROUP_SIZE) {
    let offset = vec3i(vec3u(index, index / AROUND.x, index / (AROUND.x * AROUND.y)) % AROUND) - AXES;
    let texel = texel_near(tile, min(corner + offset, tile.extent));
    let velocity = vec3f(unpack_face(textureLoad(faces_x, texel, 0)).x, unpack_face(textureLoad(faces_y, texel, 0)).x, unpack_face(textureLoad(faces_z, texel, 0)).x);
    let shift = select(vec3f(), velocity * clock.step / (flip.cell * aspect()), AXES != vec3i());
    low = min(low, shift);
    high = max(high, shift);
  }
  let least = vec3i(clamp(floor((low - MARGIN) * STEPS), vec3f(-127.0), vec3f(127.0)));
  let most = vec3i(clamp(ceil((high + MARGIN) * STEPS), vec3f(-127.0), vec3f(127.0)));
  for (var axis = 0u; axis < 3u; axis++) {
    atomicMin(&shift_bounds[axis], least[axis]);
    atomicMax(&shift_bounds[3u + axis], most[axis]);
  }
}

// Whether the ball round it meets the box that the block's particles sweep, as the body sees them.
fn is_gathered(shape: u32, middle: vec3i) -> bool {
  let cell = flip.cell * aspect();
  let before = pose_in(old_poses, shape).position;
  let travel = vec3f(nearest_image(pose_at(shape).position - before)) * frame.unit;
  let place = vec3f(nearest_image(before - middle)) * frame.unit;
  let low = min(bound_of_shifts(0u) * cell - travel, vec3f()) - 0.5 * vec3f(BLOCK) * cell;
  let high = max(bound_of_shifts(3u) * cell - travel, vec3f()) + 0.5 * vec3f(BLOCK) * cell;
  return length((place - clamp(place, low, high)) * frame.axes) < shape_at(shape).radius + 0.1 * flip.cell;
}

fn list_block(tile: Tile, corner: vec3i, lane: u32) {
  let mark = textureLoad(tile_links, mark_link(place_in_atlas(tile.slot)), 0).x;
  if (lane < 6u) {
    atomicStore(&shift_bounds[lane], select(127, -127, lane >= 3u));
  }
  workgroupBarrier(); // The bounds are empty before anyone widens them.
  if (mark != NO_TILE) {
    bound_shifts(tile, corner, lane);
  }
  workgroupBarrier(); // They are complete.
  let bounds = mat2x3f(bound_of_shifts(0u), bound_of_shifts(3u));
  let reach = length((0.5 * vec3f(BLOCK) + max(-bounds[0], bounds[1])) * aspect() * frame.axes) + 1.0;
  let count = gather_bodies(lane, mark != NO_TILE, middle_of_block(cell_in(tile, corner)), reach * flip.cell);
  let listed = select(0u, count, count <= MOST_LISTED);
  for (var index = lane; index < listed; index += WORKGROUP_SIZE) {
    var rank = 0u;
    for (var other = 0u; other < listed; other++) {
      rank += u32(gathered[other] < gathered[index]);
    }
    sorted[rank] = gathered[index];
  }
  workgroupBarrier(); // Each lane writes what four others have sorted.
  let first = 4u * (max(lane, 1u) - 1u);
  var words = vec4u(sorted[first], sorted[first + 1u], sorted[first + 2u], sorted[first + 3u]);
  if (lane == 0u) {
    words = vec4u(select(0u, count + 1u, count <= MOST_LISTED), pack4x8snorm(vec4f(bounds[0] / LISTED_SHIFT_SCALE, 0.0)), pack4x8snorm(vec4f(bounds[1] / LISTED_SHIFT_SCALE, 0.0)), 0u);
  }
  if (mark != NO_TILE && first <= listed) {
    textureStore(body_lists, texel_in(mark, corner + in_block(lane, BLOCK_BITS)), words);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  for (var first = first_item(group); first < tile_totals.fine * TILE_CELLS; first += items_in_dispatch(group)) {
    list_block(tile_at(1u + first / TILE_CELLS), in_blocks(first % TILE_CELLS), lane);
  }
}
