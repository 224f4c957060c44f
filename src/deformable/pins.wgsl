// Pins that are loose, or that a collider carries. Each has an attachment of two rows: its offset with a face, and the weights of the
// face's corners. The offset is from a rigid shape in its own axes, or from that point of an animated one in the
// face's axes. Without a collider, it is the point itself.
// Also binds: body_grid, counts, frame, materials, points, poses, schedule, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities, time_step, velocities
#include "deformable/nodes.wgsl"
#include "collision/query.wgsl"

var<table> carried; // The node, the shape and the weight
#if ATTACHES
var<table, write> attachments;
#else
@dynamic var<uniform> intervals_done: vec4u;
var<table> attachments;
var<table, write> pin_velocities;
#end

fn axes_of(face: mat3x3f) -> mat3x3f {
  let along = normalize(face[1] - face[0]);
  let across = cross(along, face[2] - face[0]);
  let normal = across / max(length(across), 1e-30);
  return mat3x3f(along, cross(normal, along), normal);
}

#if ATTACHES
fn update_pin(pin: u32, node: u32, shape: u32, weight: f32) {
  let position = point_of(node);
  if (shape == NO_SHAPE) {
    store_ints(attachments, 2u * pin, vec4i(position, 0));
    return;
  }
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
// 1/s, at which a pin of weight one half damps its node's motion. Its spring damps critically.
const LOOSE_RATE = 40.0;

// Writes the velocity that brings the node to where its attachment will be at the interval's end, or for a loose pin in time.
fn update_pin(pin: u32, node: u32, shape: u32, weight: f32) {
  if (time_step.dt == 0.0) {
    return;
  }
  let position = point_of(node);
  let attachment = load_words(attachments, 2u * pin);
  var miss = metres_between(position, bitcast<vec3i>(attachment.xyz));
  var velocity = vec3f();
  if (shape != NO_SHAPE) {
    let arm = rotated(pose_at(shape).orientation, bitcast<vec3f>(attachment.xyz));
    miss = arm - arm_from(shape, position);
    velocity = pose_at(shape).velocity + cross(pose_at(shape).spin, arm);
    if (shape_at(shape).kind == DEFORMING) {
      let rows = load_words(surface_faces, attachment.w);
      let face = corners_from(attachment.w, position);
      let later = face + time_step.dt * mat3x3f(load_floats(surface_velocities, rows.x).xyz, load_floats(surface_velocities, rows.y).xyz, load_floats(surface_velocities, rows.z).xyz);
      let weights = load_floats(attachments, 2u * pin + 1u).xyz;
      miss = face * weights + axes_of(face) * bitcast<vec3f>(attachment.xyz);
      velocity = (later * weights + axes_of(later) * bitcast<vec3f>(attachment.xyz) - miss) / time_step.dt;
    }
  }
  let due = miss + f32(intervals_done.x) * interval() * velocity;
  // The pull stays the same through an interval. A short time step must not make a great speed of a small miss.
  let rate = min(LOOSE_RATE * sqrt(weight / max(1.0 - weight, 1e-6)), 1.0 / schedule.interval);
  store_floats(pin_velocities, node, vec4f(velocity + due * select(0.25 * rate, 1.0 / schedule.interval, weight >= 1.0), rate));
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let pin = first_item(group) + lane;
  if (pin < counts.carried) {
    let row = load_words(carried, pin);
    update_pin(pin, row.x, row.y, bitcast<f32>(row.z));
  }
}
