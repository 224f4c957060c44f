// Advances compression from the middle of the last step to the middle of this one:
//   gamma ds/dt = -sum V F r.v - 2 push.v + 2 D sum V F (s_j - s_i - hydrostatic difference)
// with r taken where the two steps meet, which is when the velocities hold. The diffusion is that of
// Molteni & Colagrossi (2009), with the hydrostatic correction of Fourtakas et al. (2019).
#include "fluid/pairs.wgsl"

var<storage, read> sorted_payloads: array<vec4f>;
var<storage, read_write> compressed: array<vec4f>;

var<private> own: vec4f;
var<private> rewind: f32;       // Units moved per m/s since the step began
var<private> slope: vec3f;      // The hydrostatic difference, as a velocity
var<private> diffusion: f32;    // 2 D in units * m/s
var<private> sum: f32;

fn visit(index: u32) {
  let apart = units_from_neighbour(index);
  if (is_hidden(apart)) {
    return;
  }
  let difference = own - sorted_payloads[index];
  let r = apart - rewind * difference.xyz;
  sum += falloff(length(r) / UNITS_PER_CELL) * (dot(r, slope - difference.xyz) - diffusion * difference.w);
}

// A particle on a wall rings at omega = 2 c |push| / gamma, too fast for the step in a corner. Making it
// softer slows the ringing, and leaves its balance of forces as it is.
fn softening(contact: Contact) -> f32 {
  let phase = 2.0 * fluid.sound_speed * fluid.longest_step * contact.push / contact.open;
  return 1.0 / max(1.0, 0.5 * dot(phase, phase));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  if (!take_particle(index, 1)) {
    return;
  }
  own = sorted_payloads[index];
  rewind = 0.5 * clock.step / metres_per_unit();
  diffusion = 2.0 * fluid.diffusivity / metres_per_unit();
  slope = hydrostatic_slope() * (diffusion / UNITS_PER_CELL);
  sum = 0.0;
  visit_neighbours(position.xyz);

  let contact = contact_at(place, own.xyz, own.w);
  let rate = (fluid.gradient_scale * metres_per_unit() * sum - 2.0 * dot(contact.push, own.xyz)) / contact.open;
  compressed[index] = vec4f(own.xyz, own.w + 0.5 * (clock.previous_step + clock.step) * softening(contact) * rate);
}
