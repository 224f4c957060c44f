// Pins that a collider carries. Each has a grip of two rows: its offset with a face, and the weights of the
// face's corners. The offset is from a rigid figure in its own axes, or from that point of an animated one in the
// face's axes.
#include "solids/deformable/nodes.wgsl"
#include "solids/nearest.wgsl"

var<table> carried; // The node and the figure

fn axes_of(face: mat3x3f) -> mat3x3f {
  let along = normalize(face[1] - face[0]);
  let across = cross(along, face[2] - face[0]);
  let normal = across / max(length(across), 1e-30);
  return mat3x3f(along, cross(normal, along), normal);
}

#if ATTACHES
var<table, write> grips;

fn serve(pin: u32, node: u32, figure: u32) {
  let position = position_of(node);
  var touch = Touch(figure, 0u, 1e30, vec3f(), vec3f(), false);
  var offset = turned_back(poses[figure].orientation, arm_from(figure, position));
  if (figures[figure].form == PLIANT) {
    touch = nearer_on_mesh(figure, position, touch);
    let face = corners_from(touch.face, position);
    offset = -(face * touch.weights) * axes_of(face);
  }
  store_words(grips, 2u * pin, vec4u(bitcast<vec3u>(offset), touch.face));
  store_floats(grips, 2u * pin + 1u, vec4f(touch.weights, 0.0));
}
#else
@dynamic var<uniform> intervals_done: vec4u;
var<table> grips;
var<table, write> steady_forces;

// Writes the velocity that brings the node to where its grip will be at the interval's end.
fn serve(pin: u32, node: u32, figure: u32) {
  if (time_step.dt == 0.0) {
    return;
  }
  let position = position_of(node);
  let grip = load_words(grips, 2u * pin);
  let arm = turned(poses[figure].orientation, bitcast<vec3f>(grip.xyz));
  var miss = arm - arm_from(figure, position);
  var velocity = poses[figure].velocity + cross(poses[figure].spin, arm);
  if (figures[figure].form == PLIANT) {
    let touch = Touch(figure, grip.w, 0.0, vec3f(), load_floats(grips, 2u * pin + 1u).xyz, false);
    let face = corners_from(touch.face, position);
    miss = face * touch.weights + axes_of(face) * bitcast<vec3f>(grip.xyz);
    velocity = blended(surface_velocities, touch);
  }
  // A short time step must not make a great speed of a small miss.
  let due = miss + f32(intervals_done.x) * interval() * velocity;
  store_floats(steady_forces, node, vec4f(velocity + due / pace.interval, 0.0));
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let pin = first_item(group) + lane;
  if (pin < counts.carried) {
    let row = load_words(carried, pin);
    serve(pin, row.x, row.y);
  }
}
