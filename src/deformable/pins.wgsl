// Pins that a collider carries. Each has a attachment of two rows: its offset with a face, and the weights of the
// face's corners. The offset is from a rigid shape in its own axes, or from that point of an animated one in the
// face's axes.
// Also binds: body_grid, counts, frame, materials, points, poses, schedule, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities, time_step, velocities
#include "deformable/nodes.wgsl"
#include "collision/query.wgsl"

var<table> carried; // The node and the shape
#if ATTACHES
var<table, write> attachments;
#else
@dynamic var<uniform> intervals_done: vec4u;
var<table> attachments;
var<table, write> external_forces;
#end

fn axes_of(face: mat3x3f) -> mat3x3f {
  let along = normalize(face[1] - face[0]);
  let across = cross(along, face[2] - face[0]);
  let normal = across / max(length(across), 1e-30);
  return mat3x3f(along, cross(normal, along), normal);
}

#if ATTACHES
fn update_pin(pin: u32, node: u32, shape: u32) {
  let position = position_of(node);
  var contact = Contact(shape, 0u, 1e30, vec3f(), vec3f(), false);
  var offset = rotated_back(pose_at(shape).orientation, arm_from(shape, position));
  if (shape_at(shape).kind == DEFORMING) {
    contact = nearest_on_shape(shape, position, contact.distance);
    let face = corners_from(contact.face, position);
    offset = -(face * contact.weights) * axes_of(face);
  }
  store_words(attachments, 2u * pin, vec4u(bitcast<vec3u>(offset), contact.face));
  store_floats(attachments, 2u * pin + 1u, vec4f(contact.weights, 0.0));
}
#else
// Writes the velocity that brings the node to where its attachment will be at the interval's end.
fn update_pin(pin: u32, node: u32, shape: u32) {
  if (time_step.dt == 0.0) {
    return;
  }
  let position = position_of(node);
  let attachment = load_words(attachments, 2u * pin);
  let arm = rotated(pose_at(shape).orientation, bitcast<vec3f>(attachment.xyz));
  var miss = arm - arm_from(shape, position);
  var velocity = pose_at(shape).velocity + cross(pose_at(shape).spin, arm);
  if (shape_at(shape).kind == DEFORMING) {
    let contact = Contact(shape, attachment.w, 0.0, vec3f(), load_floats(attachments, 2u * pin + 1u).xyz, false);
    let face = corners_from(contact.face, position);
    miss = face * contact.weights + axes_of(face) * bitcast<vec3f>(attachment.xyz);
    velocity = blended(surface_velocities, contact);
  }
  // A short time step must not make a great speed of a small miss.
  let due = miss + f32(intervals_done.x) * interval() * velocity;
  store_floats(external_forces, node, vec4f(velocity + due / schedule.interval, 0.0));
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let pin = first_item(group) + lane;
  if (pin < counts.carried) {
    let row = load_words(carried, pin);
    update_pin(pin, row.x, row.y);
  }
}
