// A number in workgroup memory for each face on the outside of a tile. Only a few lanes have a cell at each side, so
// loading from the grid there would make a workgroup wait for one side after another.
#include "space/grid/tile.wgsl"

const SIDE_FACES = TILE_CELLS / 8u;
const RIM_FACES = 2u * DIMENSIONS * SIDE_FACES;

var<workgroup> rim: array<f32, RIM_FACES>;

// The face that lies in line with a cell along an axis.
fn rim_face(local: vec3i, axis: u32, is_high: bool) -> u32 {
  let on_side = select(select(local.xy, local.xz, axis == 1u), select(local.zy, local.yz, THREE_DIMENSIONS), axis == 0u);
  return (2u * (axis / AXIS_STEP) + u32(is_high)) * SIDE_FACES + u32(on_side.x + 8 * on_side.y);
}

fn cell_beyond(tile: Tile, face: u32) -> vec3i {
  let side = face / SIDE_FACES;
  let axis = side / 2u * AXIS_STEP;
  let on_side = vec2i(vec2u(face % 8u, face % SIDE_FACES / 8u));
  let in_line = select(on_side.xyx, on_side.xxy, THREE_DIMENSIONS && axis < 2u);
  return select(in_line, select(vec3i(-1), tile.extent, side % 2u == 1u), unit(axis) != vec3i());
}
