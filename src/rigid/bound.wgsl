// Begins a step: finds a box round what each solid may touch in it, and lists the last step's manifolds in the directory.
// Also binds: frame, parts, poses, settings, shapes, surface_faces, surface_points
#include "collision/bvh.wgsl"
#include "collision/shapes.wgsl"
#include "rigid/inertia.wgsl"
#include "rigid/manifold.wgsl"
#include "rigid/step.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> grip: vec4i; // Where a body is dragged to, and its shape
var<storage, read_write> status: RigidStatusView;
var<storage, read_write> directory: array<atomic<u32>>;
var<storage, read> kicks: array<vec4f>; // Two for each solid: a change of velocity and of spin that the step begins with
var<storage, read> applied_loads: array<mat2x4f>;
var<table> kept;
var<table> body_states;
var<table> fluid_loads;
var<table> surface_boxes;
var<table, write> bounds;
var<table, write> body_growths;

// Of a body's size: it allows for what its contacts do to it in the step.
const UNFORESEEN = 0.02;

const GRIP_RATE = 20.0;       // rad/s
const STRONGEST_GRIP = 100.0; // m/s^2

fn rest_of(shape: u32) -> f32 {
  if (!is_body(shape)) {
    return 0.0;
  }
  if (is_absent(shape)) {
    return ASLEEP;
  }
  let is_pushed = shape == u32(grip.w) || any(kicks[2u * shape] != vec4f()) || any(applied_loads[shape][0] != vec4f()) || any(applied_loads[shape][1] != vec4f()) ||
                  (frame.particle_mass > 0.0 && any(load_words(fluid_loads, 2u * shape) != vec4u()));
  return select(load_floats(body_states, shape - frame.first_body).w, 0.0, is_pushed);
}

fn bound(shape: u32) {
  let form = shape_at(shape);
  let pose = pose_at(shape);
  var velocity = pose.velocity + kicks[2u * shape].xyz;
  var spin = pose.spin + kicks[2u * shape + 1u].xyz;
  if (shape == u32(grip.w)) {
    let pull = GRIP_RATE * (GRIP_RATE * arm_from(shape, grip.xyz) - 2.0 * velocity) - frame.gravity;
    velocity += time_step.dt * pull * min(STRONGEST_GRIP / max(length(pull), 1e-9), 1.0);
    spin /= 1.0 + GRIP_RATE * time_step.dt;
  }
  // Drivers may take it that no float is a NaN, so the bits are tested.
  if ((bitcast<u32>(dot(velocity + spin, vec3f(1.0))) & 0x7F800000u) == 0x7F800000u) {
    status.blown_up = 1u;
  }
  let axes = axes_of_turn(pose.orientation);
  var centre = axes * vec3f(form.centre) * frame.unit;
  var half = mat3x3f(abs(axes[0]), abs(axes[1]), abs(axes[2])) * form.half_size;
  var lever = length(form.half_size * frame.axes) + length(centre);
  if (form.kind == SPHERE) {
    half = vec3f(form.half_size.x);
    lever = length(centre);
  }
  var margin = min(length(spin) * time_step.dt, 2.0) * lever;
  if (form.kind == DEFORMING) {
    let low = metres_between(pose.position, load_ints(surface_boxes, box_row(form.bvh, ROOT)).xyz);
    let high = metres_between(pose.position, load_ints(surface_boxes, box_row(form.bvh, ROOT) + 1u).xyz);
    centre = 0.5 * (low + high);
    half = 0.5 * (high - low);
    margin = part_at(shape).top_speed * time_step.dt;
  }
  let travel = velocity * time_step.dt;
  if (is_body(shape)) {
    margin += length(frame.gravity + form.inverse_mass * applied_loads[shape][0].xyz) * time_step.dt * time_step.dt + UNFORESEEN * part_at(shape).size;
    store_floats(body_growths, shape - frame.first_body, vec4f(length(travel) + margin, 0.0, 0.0, 0.0));
  }
  let row = BOUNDS_ROWS * shape;
  store_floats(bounds, row, vec4f(centre - half - margin + min(travel, vec3f()), margin));
  store_floats(bounds, row + 1u, vec4f(centre + half + margin + max(travel, vec3f()), rest_of(shape)));
  store_floats(bounds, row + 2u, vec4f(velocity, 0.0));
  store_floats(bounds, row + 3u, vec4f(spin, 0.0));
  store_ints(bounds, row + 4u, vec4i(pose.position, i32(pose.presence)));
}

// Of two that want an entry, the lesser moves on to the next.
fn list(manifold: u32) {
  let header = header_in(kept, manifold);
  var entry = first_entry(header.a, header.b, header.number);
  for (var number = manifold + 1u; number != 0u; entry++) {
    number = min(number, atomicMax(&directory[entry & settings.directory_mask], number));
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (time_step.dt == 0.0 || status.skipped != 0u) {
    return;
  }
  let item = first_item(group) + lane;
  if (item == 0u) {
    status.pairs = 0u;
    status.mesh_pairs = 0u;
    status.found = 0u;
  }
  if (item < frame.walls_end) {
    bound(item);
  }
  for (var manifold = item; manifold < status.kept; manifold += items_in_dispatch(group)) {
    list(manifold);
  }
}
