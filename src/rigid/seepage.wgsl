// Water seeps into the gap under a body that rests on another solid, and presses there as it does at the rim. No particle fits
// into that gap, so this gives the body what it lacks of its buoyancy, as far as that pressure can, and gives the solid
// beneath the opposite. A workgroup takes a body, and each lane casts a ray at it from below.
//
// A solid's two rows have a force and a torque, in masses of a particle. Beside those are the push of what rests on it, and its
// own uplift.
// Also binds: body_grid, frame, load_window, loads, parts, poses, settings, shapes, surface_boxes, surface_faces,
//   surface_points, surface_velocities
#include "collision/loads.wgsl"
#include "collision/rays.wgsl"
#include "rigid/inertia.wgsl"
#include "rigid/step.wgsl"

var<uniform> time_step: TimeStep;
var<storage, read> body_loads: array<BodyLoads>;
var<table> fluid_loads;
var<table> seepage;

const SMALL = 6.0; // Spacings; under a body of this radius, its pores are enough

// In spacings. Particles fill a gap that is wider than the second, and those of the SPH keep farther off a solid.
fn gaps() -> vec2f {
  return select(vec2f(0.6, 1.4), vec2f(1.2, 2.0), settings.is_in_sph != 0u);
}

var<workgroup> lifts: array<vec2f, WORKGROUP_SIZE>; // Of each ray's patch: if it were wet, and that in a gap
var<workgroup> totals: vec2f;
var<workgroup> is_wanted: bool;

struct Wetting {
  head: f32,       // m^2/s^2; the pressure over the density, at the height of the body's position
  rim: f32,        // The share of it that is found in the gap: a half if one side is dry
  is_under: bool,
  shortfall: f32,  // Of the lift. It lacks that of the patches unless the body is under water
}

fn down() -> vec3f {
  return normalize(select(frame.gravity, vec3f(), frame.period > vec3i()));
}

fn half_size_of(shape: u32) -> vec3f {
  return select(shape_at(shape).half_size, shape_at(shape).half_size.xxx, shape_at(shape).kind == SPHERE);
}

fn wetting_of(shape: u32, sums: vec4f) -> Wetting {
  let gravity = dot(frame.gravity, down());
  let force = body_loads[shape].force / frame.particle_mass;
  let height = dot(abs(rotated_back(pose_at(shape).orientation, down())), half_size_of(shape));
  let head = sums.x / sums.y;
  let is_under = head > gravity * min(height, shape_at(shape).radius);
  let expected = select(-sums.z - load_floats(seepage, 2u * shape).w, gravity * part_at(shape).volume * settings.water_density / frame.particle_mass, is_under);
  return Wetting(head, 1.0 - 0.5 * saturate(length(cross(force, down())) / max(sums.w, 1e-9)), is_under, expected + dot(force, down()));
}

struct Patch {
  arm: vec3f,
  lift: f32,     // If it were wet
  beneath: u32,
  dryness: f32,
}

fn nearest_beneath(shape: u32, found: ptr<function, Patch>) {
  let way = (gaps().y + 0.5) * settings.spacing * down();
  let start = moved_by(pose_at(shape).position, found.arm - 0.5 * settings.spacing * down());
  var near = shapes_near(start, length(way), frame.walls_end);
  while (next_shape(&near)) {
    if (near.shape != shape && has_role(near.shape, RIGID)) {
      let gap = first_crossing_of_shape(near.shape, start, way).share * (gaps().y + 0.5) - 0.5;
      let dryness = saturate((gaps().y - gap) / (gaps().y - gaps().x));
      found.beneath = select(found.beneath, near.shape, dryness > found.dryness);
      found.dryness = max(found.dryness, dryness);
    }
  }
}

// The rays pass through a lattice on the middle plane of the body's box that is nearest to level.
fn patch_at(shape: u32, lane: u32, head: f32) -> Patch {
  let form = shape_at(shape);
  let axes = axes_of_turn(pose_at(shape).orientation);
  let facing = abs(down() * axes);
  let upright = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), facing.y > facing.z), vec3f(1.0, 0.0, 0.0), facing.x > max(facing.y, facing.z));
  let half = select(vec3f(0.5), half_size_of(shape), frame.axes > vec3f());
  let place = (vec2f(vec2u(lane % 8u, lane / 8u)) - 3.5) / 4.0;
  let through = axes * (vec3f(form.centre) * frame.unit + half * frame.axes * (place.x * upright.zxy + place.y * upright.yzx));
  let area = 4.0 * dot(half, upright.zxy) * dot(half, upright.yzx) * dot(facing, upright) / f32(WORKGROUP_SIZE);
  let depth = 1.01 * max(form.radius, half.x);
  let share = first_crossing_of_shape(shape, moved_by(pose_at(shape).position, through + depth * down()), -2.0 * depth * down()).share;
  var found = Patch(through + (1.0 - 2.0 * share) * depth * down(), 0.0, NO_SHAPE, 0.0);
  if (share <= 1.0) {
    found.lift = max(head + dot(frame.gravity, down()) * dot(found.arm, down()), 0.0) * area * settings.water_density / frame.particle_mass;
    nearest_beneath(shape, &found);
  }
  return found;
}

fn may_rest(shape: u32) -> bool {
  let reach = shape_at(shape).radius + gaps().y * settings.spacing;
  var near = shapes_near(pose_at(shape).position, reach, frame.walls_end);
  while (next_shape(&near)) {
    if (near.shape != shape && has_role(near.shape, RIGID) && nearest_on_shape(near.shape, pose_at(shape).position, reach).shape != NO_SHAPE) {
      return true;
    }
  }
  return false;
}

fn lift_body(shape: u32, lane: u32, wetting: Wetting) {
  let own = patch_at(shape, lane, wetting.head);
  lifts[lane] = vec2f(own.lift, own.lift * own.dryness * wetting.rim);
  workgroupBarrier(); // The first lane sums them.
  if (lane == 0u) {
    var sum = vec2f();
    for (var other = 0u; other < WORKGROUP_SIZE; other++) {
      sum += lifts[other];
    }
    totals = sum;
  }
  let sum = workgroupUniformLoad(&totals);
  // It follows over a time in which the water's own noise evens out.
  let pace = min(5.0 * settings.steps_in_a_fluid_step * time_step.dt * sqrt(dot(frame.gravity, down()) / settings.spacing), 0.7);
  // The SPH blurs a body's edges, which makes its top bear more.
  let most = select(1.0, 1.4, settings.is_in_sph != 0u) * sum.y;
  let uplift = clamp(load_floats(seepage, 2u * shape + 1u).w + pace * (wetting.shortfall + select(sum.x, 0.0, wetting.is_under)), 0.0, most);
  let push = uplift * lifts[lane].y / max(sum.y, 1e-20);
  if (push > 0.0) {
    add_load(2u * shape, vec4f(-push * down(), 0.0));
    add_load(2u * shape + 1u, vec4f(cross(own.arm, -push * down()), push));
    if (has_role(own.beneath, MEASURED)) {
      add_load(2u * own.beneath, vec4f(push * down(), push));
      add_load(2u * own.beneath + 1u, vec4f(cross(arm_from(own.beneath, moved_by(pose_at(shape).position, own.arm)), push * down()), 0.0));
    }
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  for (var shape = frame.first_body + group_index(group); shape < frame.spares && time_step.dt != 0.0; shape += group.count.x * group.count.y) {
    let sums = load_floats(fluid_loads, 2u * frame.first_wall + shape);
    if (lane == 0u) {
      is_wanted = false;
      if (sums.y > 0.0 && is_present(shape) && !(has_role(shape, POROUS) && shape_at(shape).radius < SMALL * settings.spacing)) {
        is_wanted = may_rest(shape);
      }
    }
    if (workgroupUniformLoad(&is_wanted)) {
      lift_body(shape, lane, wetting_of(shape, sums));
    }
  }
}
