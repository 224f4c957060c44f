// After an interval: writes the way that each node is to be shown going, and a box round its star on that way and in the next
// interval. The faces round its node face within a cone throughout.
// Also binds: cells, corners, counts, frame, joinings, materials, points, rest_points, rounds, schedule, stars, tears,
//   tethers, time_step, traits, velocities
#include "deformable/contacts/stars.wgsl"
#include "deformable/contacts/zones.wgsl"
#include "deformable/corners.wgsl"
#include "deformable/lattice.wgsl"

var<table> nodes;
var<table> anchors; // Where the nodes were
var<table> setbacks;
var<table, write> starts;
var<table, write> ends;
var<table, write> star_boxes;
var<table, write> star_normals;

struct Path {
  start: vec3i,
  now: vec3i,
  later: vec3i,
}

fn path_of(node: u32) -> Path {
  let now = point_of(node);
  return Path(load_ints(anchors, node).xyz + load_ints(setbacks, node).xyz, now, now + whole_units(velocity_of(node) * schedule.interval));
}

fn spokes_to(other: Path, own: Path) -> mat3x3f {
  return frame.unit * mat3x3f(vec3f(other.start - own.start), vec3f(other.now - own.now), vec3f(other.later - own.later));
}

fn direction_of(vector: vec3f) -> vec3f {
  return vector / max(length(vector), 1e-30);
}

// The axis of the cone at a vertex of cloth, and its half angle.
fn facing_of(node: u32, own: Path) -> vec4f {
  let fixed = load_words(nodes, node);
  var axis = vec3f();
  var spoke = Spoke();
  for (var link = 0u; link < links_in(fixed.y); link++) {
    let corner = corner_at(&spoke, fixed.x + 2u * link, node, own.now);
    axis += direction_of(cross(corner.first, corner.second));
  }
  axis = direction_of(axis);
  var least = 1.0;
  var last = 0;
  var second = mat3x3f();
  for (var link = 0u; link < links_in(fixed.y); link++) {
    let row = load_ints(corners, fixed.x + 2u * link);
    var first = second;
    if (row.x != last) {
      first = spokes_to(path_of(u32(i32(node) + row.x)), own);
    }
    second = spokes_to(path_of(u32(i32(node) + row.y)), own);
    last = row.y;
    let cosines = axis * mat3x3f(direction_of(cross(first[0], second[0])), direction_of(cross(first[1], second[1])), direction_of(cross(first[2], second[2])));
    least = min(min(least, cosines.x), min(cosines.y, cosines.z));
  }
  return vec4f(axis, acos(max(least, -1.0)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.paired_end) {
    return;
  }
  let own = path_of(node);
  let star = star_of(node);
  var low = min(own.start, min(own.now, own.later));
  var high = max(own.start, max(own.now, own.later));
  for (var index = 0u; index < star.rays; index++) {
    let other = path_of(ray_of(star, index).x);
    low = min(min(low, other.start), min(other.now, other.later));
    high = max(max(high, other.start), max(other.now, other.later));
  }
  var facing: vec4f;
  if (node < counts.cloth_end) {
    facing = facing_of(node, own);
  } else {
    facing = vec4f(direction_of(load_floats(tethers, 2u * (node - counts.cloth_end) + 1u).xyz * materials[star.material].cell_size), 0.0);
  }
  let padding = whole_units(vec3f(traits_of(node).radius + slack_of(node)));
  store_ints(star_boxes, node, vec4i(low - padding, bitcast<i32>(select(facing.w, NO_CONE, (star.marks & LAYERED) != 0u))));
  store_ints(star_boxes, counts.paired_end + node, vec4i(high + padding, bitcast<i32>(pack4x8snorm(vec4f(facing.xyz, 0.0)))));
  store_floats(star_normals, node, facing);
  store_ints(starts, node, vec4i(own.start, 0));

  // The zones of an interval that failed go on growing.
  let zone = load_ints(setbacks, node).w;
  var end = own.now;
  if (zone != 0) {
    let leader = path_of(leader_in(node, zone));
    end = own.start + leader.now - leader.start;
    note_straying(end, own.now);
  }
  store_ints(ends, node, vec4i(end, zone));
}
