// Tells the ropes' nodes of the water; see "rigid/rope_node.wgsl".
// Also binds: body_grid, directory, flip, fluid, frame, grid, load_window, loads, poses, shapes, surface_boxes,
//   surface_faces, surface_points, surface_velocities, tile_keys, tile_links, tiling
#include "collision/loads.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/model.wgsl"
#include "fluid/solid_point.wgsl"
#include "gpu/dispatch.wgsl"
#include "rigid/rope_node.wgsl"
#include "space/grid/lookup.wgsl"
#include "space/grid/tiles.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read> rope_nodes: array<RopeNode>;
var<volume> cells: rg32uint;
var<volume> faces_x: rg32uint;
var<volume> faces_y: rg32uint;
var<volume> faces_z: rg32uint;

fn velocities_at(x: vec3i, y: vec3i, z: vec3i) -> vec3f {
  return vec3f(unpack_face(textureLoad(faces_x, x, 0)).x, unpack_face(textureLoad(faces_y, y, 0)).x, unpack_face(textureLoad(faces_z, z, 0)).x);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (guard.open == 0u || node >= arrayLength(&rope_nodes)) {
    return;
  }
  let place = place_of_point(water_point_of(rope_nodes[node], 0.5 * flip.cell));
  let cell = (2 * place.cell + vec3i(2.0 * place.within)) * AXES;
  let within = fract(2.0 * place.within);
  if (!cell_between(cell, vec3i(), flip.cells)) {
    return;
  }
  let tile = tile_of(find_tile(tile_over(cell), 0u), tile_over(cell), 0u);
  let local = cell - cell_in(tile, vec3i());
  let texel = texel_in(tile.slot, local);
  let depth = unpack_cell(textureLoad(cells, texel, 0)).depth;
  if (!is_owned(tile.slot) || depth == 0.0 || depth < 0.01 - FULL_DEPTH) {
    return;
  }
  let lower = select(0.5 - within[flip.up_axis], within[flip.up_axis] - 0.5, flip.is_upside_down != 0u);
  let wetness = select(saturate(0.5 + 2.0 * (depth + lower)), 1.0, depth > FULL_DEPTH - 0.01);
  let high = velocities_at(texel_near(tile, local + unit(0u)), texel_near(tile, local + unit(1u) * AXES), texel_near(tile, local + unit(2u)));
  add_load(water_row_of(node), wetness * vec4f(select(vec3f(), mix(velocities_at(texel, texel, texel), high, within), AXES != vec3i()), 1.0));
}
