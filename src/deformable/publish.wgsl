// Writes the surface: a cloth's vertices, and the skin that lies over a soft body's proxies.
// Also binds: cells, counts, frame, materials, points, schedule, tears, tethers, time_step, velocities
#include "deformable/lattice.wgsl"
#include "deformable/tears.wgsl"

var<table> nodes;
var<table> corners;
var<table> setbacks;
var<table, write> surface_points;
#if WITH_MOTION
var<table> seen_velocities;
var<table> seen_lags;
var<table, write> surface_velocities;
var<table, write> surface_lags;
#end

// For the renderer: a bit for each of the first 32 faces round a vertex, in their order.
fn torn_faces_of(node: u32) -> u32 {
  let fixed = load_words(nodes, node);
  var bits = 0u;
  for (var link = 0u; materials[fixed.w].tear_strain > 0.0 && link < links_in(fixed.y); link++) {
    let corner = load_ints(corners, fixed.x + 2u * link).z;
    var rank = 0u;
    for (var other = 0u; other < links_in(fixed.y); other++) {
      rank += u32(load_ints(corners, fixed.x + 2u * other).z < corner);
    }
    bits |= u32(rank < 32u && is_torn(fixed.w, u32(2 * i32(node) + (corner >> 2u)))) << (rank % 32u);
  }
  return bits;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (node >= counts.surface_end) {
    return;
  }
  var position = towards_skin(node, 1.0);
  if (node < counts.paired_end) {
    position += load_ints(setbacks, node).xyz;
  }
  store_ints(surface_points, node, vec4i(position, select(i32(torn_faces_of(node)), 0, WITH_MOTION)));
#if WITH_MOTION
  store_floats(surface_velocities, node, vec4f(load_floats(seen_velocities, node).xyz, 0.0));
  if (counts.wet_end > 0u) {
    store_floats(surface_lags, node, load_floats(seen_lags, node));
  }
#end
}
