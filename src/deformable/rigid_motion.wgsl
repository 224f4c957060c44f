// The rigid motion that best fits each object, or its pins if it has any. Damping draws the nodes towards it.
// A workgroup sums a run of nodes, and in a second dispatch the runs of an object.
// Also binds: counts, frame, materials, points, schedule, time_step, velocities
#include "deformable/nodes.wgsl"

var<table> spans; // The first item, the end and the material
#if OF_NODES
var<table> nodes;
var<table, write> sums;
#else
var<table> sums;
var<table, write> rigid_motions; // The velocity at the object's anchor, and the spin
#end

// Sums of m x with m; m v; m x cross v; and m x x^T, whose other terms fill the last row.
var<workgroup> partial: array<mat4x4f, WORKGROUP_SIZE>;

#if OF_NODES
fn terms_of(node: u32, material: u32) -> mat4x4f {
  let fixed = load_words(nodes, node);
  let counted = is_pinned(fixed.y) || materials[material].has_pins == 0u;
  let x = metres_between(point_of(materials[material].anchor), point_of(node));
  let v = velocity_of(node);
  let mass = select(0.0, bitcast<f32>(fixed.z), counted);
  return mass * mat4x4f(vec4f(x, 1.0), vec4f(v, x.y * x.z), vec4f(cross(x, v), x.z * x.x), vec4f(x * x, x.x * x.y));
}

fn finish(span: u32, total: mat4x4f) {
  store_floats(sums, 4u * span, total[0]);
  store_floats(sums, 4u * span + 1u, total[1]);
  store_floats(sums, 4u * span + 2u, total[2]);
  store_floats(sums, 4u * span + 3u, total[3]);
}
#else
fn terms_of(run: u32, material: u32) -> mat4x4f {
  return mat4x4f(load_floats(sums, 4u * run), load_floats(sums, 4u * run + 1u), load_floats(sums, 4u * run + 2u), load_floats(sums, 4u * run + 3u));
}

fn finish(span: u32, total: mat4x4f) {
  let mean = total * (1.0 / total[0].w);
  let centre = mean[0].xyz;
  let squares = mean[3].xyz - centre * centre;
  let size = max(squares.x + squares.y + squares.z, 1e-20);
  let products = (centre.yzx * centre.zxy - vec3f(mean[1].w, mean[2].w, mean[3].w)) / size;
  // Pins in a line have no inertia about it.
  let diagonal = 1.0001 - squares / size;
  let a = vec3f(diagonal.x, products.z, products.y);
  let b = vec3f(products.z, diagonal.y, products.x);
  let c = vec3f(products.y, products.x, diagonal.z);
  let momentum = (mean[2].xyz - cross(centre, mean[1].xyz)) / size;
  let spin = mat3x3f(cross(b, c), cross(c, a), cross(a, b)) * momentum / max(dot(a, cross(b, c)), 1e-6);
  store_floats(rigid_motions, 2u * span, vec4f(mean[1].xyz - cross(spin, centre), 0.0));
  store_floats(rigid_motions, 2u * span + 1u, vec4f(spin, 0.0));
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let span = load_words(spans, group_index(group));
  var total = mat4x4f();
  for (var item = span.x + lane; item < span.y; item += WORKGROUP_SIZE) {
    total += terms_of(item, span.z);
  }
  partial[lane] = total;
  workgroupBarrier();
  if (lane == 0u) {
    for (var other = 1u; other < WORKGROUP_SIZE; other++) {
      total += partial[other];
    }
    finish(group_index(group), total);
  }
}
