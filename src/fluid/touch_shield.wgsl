// Takes the forces between particles that a thin solid parts off the sums of "force.wgsl".
#include "fluid/touch_each.wgsl"
#include "fluid/touch_screen.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read_write> handovers: array<Handover>;

var<private> own: vec4f;
var<private> screened: Forces;

fn visit(index: u32) {
  let share = screening(index);
  if (share > 0.0) {
    let forces = force_terms(index, own, compressed[index]);
    screened = Forces(screened.pressure + share * forces.pressure, screened.shear + share * forces.shear);
  }
}

fn particle_count() -> u32 {
  return sorted_count();
}

fn work_on(index: u32) {
  if (!is_near_solid(index)) {
    return;
  }
  if (!take_particle(index, 0)) {
    return;
  }
  own = compressed[index];
  screened = Forces();
  visit_neighbours(position.xyz);
  handovers[index].wall_acceleration -= acceleration_from(screened);
}
