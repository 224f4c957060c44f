// Advances velocity over the step, and hands the particle to the chunk in whose cells it lies:
//   gamma (a - g) = sum V F r (c^2 (s_i + s_j) - alpha c h min(r.v, 0) / (r^2 + 0.01 h^2)) + 2 c^2 s_i push - weight
// with the viscosity of Morris et al. (1997), -2 nu sum V F v, added.
#include "compute/append.wgsl"
#include "fluid/pairs.wgsl"
#include "fluid/watch.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;

var<private> own: vec4f;
var<private> damping: f32; // alpha h / c, in units per m/s
var<private> pressure_sum: vec3f;
var<private> shear_sum: vec3f;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&header.count, count);
}

fn visit(index: u32) {
  const SOFTENING = 0.0025 * UNITS_PER_CELL * UNITS_PER_CELL;
  let r = units_from_neighbour(index);
  if (is_hidden(r)) {
    return;
  }
  let other = compressed[index];
  let v = own.xyz - other.xyz;
  let r_squared = dot(r, r);
  let weight = falloff(sqrt(r_squared) / UNITS_PER_CELL);
  pressure_sum += r * (weight * (own.w + other.w - damping * min(dot(r, v), 0.0) / (r_squared + SOFTENING)));
  shear_sum += v * weight;
}

// Drag is implicit, since it grows without bound as a particle nears a wall: (1 + dt drag) v' = v.
fn after_drag(velocity: vec3f, drag: mat3x3f) -> vec3f {
  let m = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0) + drag * clock.step;
  let adjugate = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return velocity * adjugate / dot(m[0], adjugate[0]);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  let owned = take_particle(index, 0);
  let slot = append_slot(lane, owned);
  if (!owned) {
    return;
  }
  own = compressed[index];
  damping = 0.5 * UNITS_PER_CELL * fluid.artificial_viscosity / fluid.sound_speed;
  pressure_sum = vec3f();
  shear_sum = vec3f();
  visit_neighbours(position.xyz);

  let contact = contact_at(place, vec3f(), own.w);
  let pressure = fluid.sound_speed * fluid.sound_speed *
                 (fluid.gradient_scale * metres_per_unit() * pressure_sum + 2.0 * own.w * contact.push);
  let acceleration = fluid.gravity + (pressure - contact.weight) / contact.open -
                     2.0 * fluid.viscosity * fluid.gradient_scale * shear_sum;
  var velocity = own.xyz + clock.step * acceleration;
  if (contact.open < 1.0) {
    velocity = after_drag(velocity, contact.drag);
  }
  positions[slot] = position;
  payloads[slot] = vec4f(velocity, own.w);
  report(place, velocity, acceleration, own.w);
}
