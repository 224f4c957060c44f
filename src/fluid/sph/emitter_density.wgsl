// Corrects the density pass around an emitter. That pass sees the plug recede, and never sees it being born,
// so water beside or behind it would be sucked in and lose its volume. Here each particle of the plug fades
// in with a weight m from 0 to 1, and its motion adds V d(m W)/dt, which sums to nothing over the plug.
// The back of the plug takes the pressure of its surroundings; its front is out of the mouth's reach.
#include "fluid/sph/emitter_plug.wgsl"
#include "fluid/sph/ghost_particles.wgsl"

var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>;

var<private> offset: vec3f;
var<private> surroundings: vec2f; // Sums of W s and of W
var<private> fade: vec2f;         // m, and dm/dt
var<private> rate: f32;

fn add_correction(distance: f32, parting: f32) {
  rate += (1.0 - fade.x) * fluid.gradient_scale * fluid.support_radius * falloff(distance) * parting + fade.y * kernel_weight(distance);
}

fn visit_ghost(ghost: Ghost) {
  add_correction(ghost.distance, ghost.parting);
}

fn visit(index: u32) {
  let r = units_from_neighbour(index) / UNITS_PER_CELL;
  let other = sorted_payloads[index];
  let rewind = 0.5 * clock.step / fluid.support_radius;
  let detour = detour_between(screens, place, r, vec3f(), other.xyz, rewind);
  surroundings += kernel_weight(sqrt(dot(r, r) + detour.squared)) * vec2f(other.w, 1.0);
  if (!is_in_plug(offset - r, other.xyz)) {
    return;
  }
  let apart = r + rewind * other.xyz;
  let depth = saturate(depth_in_plug(offset - apart));
  fade = vec2f(depth * depth * (3.0 - 2.0 * depth), 6.0 * depth * (1.0 - depth) * emitter.speed / fluid.support_radius);
  add_correction(sqrt(dot(apart, apart) + detour.squared), detour.parting - dot(apart, other.xyz));
  for (ghost_wall = 0u; ghost_wall < ghost_wall_count; ghost_wall++) {
    visit_ghosts(r, detour, vec3f(), other.xyz, rewind);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_particle(index, 1) || ticks_flowing_in_step() == 0u) {
    return;
  }
  offset = vector_between(emitter.centre, place);
  if (!is_near_plug(offset, 1.0)) {
    return;
  }
  surroundings = vec2f();
  rate = 0.0;
  find_ghost_walls(place);
  visit_neighbours(position.xyz);
  let velocity = sorted_payloads[index].xyz;
  if (is_in_plug(offset, velocity)) {
    if (depth_in_plug(offset) < 0.7) {
      compressed[index].w = max(surroundings.x / surroundings.y, 0.0);
    }
  } else if (!moves_with_plug(velocity)) {
    compressed[index].w += 0.5 * (clock.previous_step + clock.step) * rate;
  }
}
