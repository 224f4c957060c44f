// Writes the surface: a cloth's vertices, and the skin that lies over a soft body's proxies.
// Also binds: cells, counts, frame, materials, points, schedule, tethers, time_step, velocities
#include "deformable/lattice.wgsl"

var<table, write> surface_points;
#if WITH_MOTION
var<table> seen_velocities;
var<table> seen_lags;
var<table, write> surface_velocities;
var<table, write> surface_lags;
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.surface_end) {
    return;
  }
  var position = position_of(node);
  if (node >= counts.cloth_end) {
    let row = 2u * (node - counts.cloth_end);
    let anchor = load_words(tethers, row);
    let place = bitcast<vec3f>(anchor.xyz);
    let modes = modes_of(anchor.w, position);
    position = moved_by(position, point_in_cell(modes, place + load_floats(tethers, row + 1u).xyz) - point_in_cell(modes, place));
  }
  store_ints(surface_points, node, vec4i(position, 0));
#if WITH_MOTION
  store_floats(surface_velocities, node, vec4f(load_floats(seen_velocities, node).xyz, 0.0));
  if (counts.wet_end > 0u) {
    store_floats(surface_lags, node, load_floats(seen_lags, node));
  }
#end
}
