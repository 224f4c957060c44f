// Advances velocity over the step:
//   a = g + sum V F (r (c^2 (s_i + s_j) - alpha c h min(r.v, 0) / (r^2 + 0.01 h^2)) - 2 nu v)
// which has the artificial viscosity of Monaghan (1992) and the physical one of Morris et al. (1997).
#include "fluid/pairs.wgsl"
#include "fluid/watch.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read> handovers: array<Handover>;
var<storage, read_write> payloads: array<vec4f>;

var<private> own: vec4f;
var<private> damping: f32; // alpha h / c, in units per m/s
var<private> pressure_sum: vec3f;
var<private> shear_sum: vec3f;

fn visit(index: u32) {
  let other = compressed[index];
  let pair = pair_with(index, own.xyz, other.xyz, 0.0);
  let weight = falloff(sqrt(pair.distance_squared) / UNITS_PER_CELL);
  let closing = min(pair.parting, 0.0) / (pair.distance_squared + SOFTENING * UNITS_PER_CELL * UNITS_PER_CELL);
  pressure_sum += pair.arm * (weight * (own.w + other.w - damping * closing));
  shear_sum += (own.xyz - other.xyz) * weight;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_particle(index, 0)) {
    return;
  }
  own = compressed[index];
  damping = 0.5 * UNITS_PER_CELL * fluid.artificial_viscosity / fluid.sound_speed;
  pressure_sum = vec3f();
  shear_sum = vec3f();
  visit_neighbours(position.xyz);

  let pressure = fluid.sound_speed * fluid.sound_speed * metres_per_unit() * pressure_sum;
  let handover = handovers[index];
  let acceleration = fluid.gravity + handover.wall_acceleration + fluid.gradient_scale * (pressure - 2.0 * fluid.viscosity * shear_sum);
  let velocity = own.xyz + clock.step * acceleration;
  payloads[handover.slot] = vec4f(velocity, own.w);
  report(place, velocity, acceleration, own.w);
}
