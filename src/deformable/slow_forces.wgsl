// Adds bending, the air and an inner pressure to the external forces on cloth. The sum is constant over a bending step.
// Also binds: corners, counts, faces, frame, grown_times, hinges, materials, points, schedule, tears, time_step,
//   velocities
#include "deformable/age.wgsl"
#include "deformable/air.wgsl"
#include "deformable/corners.wgsl"
#include "deformable/hinges.wgsl"
#include "deformable/tears.wgsl"

var<table> nodes;
var<table> moments;
var<table> external_forces;
var<table, write> slow_forces;

const INFLATING_TIME = 0.25; // s

fn moment_beyond(face: u32, neighbour: i32) -> f32 {
  if (neighbour == 0) {
    return 0.0;
  }
  let side = u32(4 * i32(face) + neighbour);
  return load_floats(moments, side >> 2u)[side & 3u];
}

// Lifting vertex c turns the face about edge e by E_c . E_e / (2 A |E_e|) for each metre.
fn bending_force(corner: Corner, normal: vec3f) -> vec3f {
  let neighbours = load_ints(hinges, load_words(faces, corner.face).w + NEIGHBOURS);
  let sums = load_floats(moments, corner.face).xyz +
             vec3f(moment_beyond(corner.face, neighbours.x), moment_beyond(corner.face, neighbours.y), moment_beyond(corner.face, neighbours.z));
  let edges = mat3x3f(corner.second - corner.first, -corner.second, corner.first);
  let squares = vec3f(dot(edges[0], edges[0]), dot(edges[1], edges[1]), dot(edges[2], edges[2]));
  let torque = edges * (sums * inverseSqrt(max(squares, vec3f(1e-30))));
  let opposite = select(select(edges[2], edges[1], corner.place == 1u), edges[0], corner.place == 0u);
  let crushed = 0.7 * bitcast<f32>(neighbours.w);
  return -dot(opposite, torque) / max(dot(normal, normal), crushed * crushed) * normal;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let node = first_item(group) + lane;
  if (time_step.dt == 0.0 || node >= counts.cloth_end) {
    return;
  }
  let fixed = load_words(nodes, node);
  let applied = load_floats(external_forces, node);
  let point = point_of(node);
  let air = wind_at(fixed.w, point) - velocity_of(node);
  var pressure = materials[fixed.w].pressure;
  if (pressure != 0.0) {
    pressure *= select(smoothstep(0.0, INFLATING_TIME, age_of(node)), 0.0, has_hole(fixed.w));
  }
  var force = vec3f();
  let end = fixed.x + select(2u * links_in(fixed.y), 0u, is_pinned(fixed.y));
  var spoke = Spoke();
  for (var row = fixed.x; row < end; row += 2u) {
    let corner = corner_at(&spoke, row, node, point);
    let normal = cross(corner.first, corner.second);
    if (!is_torn(fixed.w, corner.face)) {
      force += bending_force(corner, normal) + air_force(fixed.w, air, normal) + pressure / 6.0 * normal;
    }
  }
  store_floats(slow_forces, node, applied + vec4f(force, 0.0));
}
