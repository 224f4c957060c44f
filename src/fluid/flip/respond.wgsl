// How the bodies answer the sums of "fluid/flip/push_solids.wgsl". They are part of the pressure solve, whose matrix gains
// J' M^-1 J, so a body of any density is stable.
//
// A body takes the water's impulse at once, as a particle does, but for what "fluid/flip/forecast.wgsl" has given it before.
// Also binds: clock, exact_sums, flip, fluid, forecasts, frame, grid, guard, load_window, loads, parts, poses, shapes,
//   solve, spray_loads, stage, tiling
#include "collision/loads.wgsl"
#include "compute/exact_sum.wgsl"
#include "fluid/flip/forecast.wgsl"
#include "fluid/flip/spray.wgsl"
#include "fluid/flip/stage.wgsl"
#include "gpu/dispatch.wgsl"

var<storage, read_write> kicks: array<vec4f>; // See "rigid/bound.wgsl"
var<storage, read_write> body_loads: array<BodyLoads>;
var<table> seepage; // See "rigid/seepage.wgsl"
var<storage, read_write> responses: array<Response>;

const CLINGING = 0.05; // At most, of the water that a body can displace
const HELD_SHARE = 0.999; // The rest keeps the matrix of a sealed vessel regular

// Of a body's velocity and spin, from impulses in N s.
fn changes_by(shape: u32, impulse: vec3f, moment: vec3f, coupled_mass: f32) -> mat2x3f {
  if (shape < frame.first_body) {
    return mat2x3f();
  }
  let inverse_mass = shape_at(shape).inverse_mass;
  // Mass at the surface weighs on a turn up to three times as much as the body's own.
  let spin = spin_of_momentum(shape, pose_at(shape).orientation, inverse_mass * moment) / (1.0 + 3.0 * inverse_mass * coupled_mass);
  return mat2x3f(inverse_mass * impulse * frame.axes / (1.0 + inverse_mass * coupled_mass), spin);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let shape = first_item(group) + lane;
  if (!is_wanted() || shape >= frame.spares) {
    return;
  }
  var response = responses[shape];
  if (stage == REPORT) {
    body_loads[shape].force = response.impulse / kick();
    body_loads[shape].torque = response.moment / kick();
    return;
  }
  let load = frame.particle_mass * take_load(2u * shape);
  var impulse = load.xyz;
  let turning = take_load(2u * shape + 1u);
  var moment = frame.particle_mass * turning.xyz;
  let spray = frame.particle_mass * load_floats(spray_loads, 2u * shape);
  let spray_moment = load_floats(spray_loads, 2u * shape + 1u);
  let spray_share = 1.0 - share_left();
  if (stage == PREDICT) {
    impulse += spray_share * spray.xyz + kick() * frame.particle_mass * load_floats(seepage, 2u * shape).xyz;
    moment += frame.particle_mass * (spray_share * spray_moment.xyz + kick() * load_floats(seepage, 2u * shape + 1u).xyz);
    response = Response(impulse, moment, vec3f(), vec3f(), vec3f(), vec3f(), load.w, turning.w * pow(flip.cell, f32(DIMENSIONS - 1u)));
    if (shape >= frame.first_body) {
      // Spray that outweighs the body brings it to its own speed at most. So does the last particle that clings to it.
      let clinging = min(frame.particle_mass, CLINGING * water_density() * part_at(shape).volume) * f32(turning.w > 0.0);
      response.coupled_mass += max(max(spray.w, clinging) - 1.0 / shape_at(shape).inverse_mass, 0.0);
      let ahead = impulses_ahead(shape, turning.w > 0.0);
      response.impulse_ahead = ahead[0];
      response.moment_ahead = ahead[1];
    }
  }
  if (stage == FINISH) {
    impulse += response.impulse;
    moment += response.moment;
  }
  let counts_ahead = f32(stage != ITERATE);
  let free = changes_by(shape, impulse - counts_ahead * response.impulse_ahead, moment - counts_ahead * response.moment_ahead, response.coupled_mass);
  var changes = free;
#if THICK
  // A yield stress keeps for good what one step gives it, so grains would arch over a body that gave way only in the solve.
  // The forecast hands this part of the force to what holds the body.
  if (shape >= frame.first_body) {
    let way = held_way(shape);
    changes[0] -= HELD_SHARE * dot(free[0], way) * way;
  }
#end
  response.velocity = changes[0];
  response.spin = changes[1];
  if (stage == ITERATE) {
    add_exactly(1u, (dot(impulse, changes[0]) + dot(moment, changes[1])) * flip.particle_volume / frame.particle_mass);
  }
  if (stage == FINISH) {
    // Spray is reported at its mean rate.
    let evening = select(0.0, kick() / spray_moment.w, spray_moment.w > 0.0) - spray_share;
    response.impulse = impulse - response.coupled_mass * changes[0] + evening * spray.xyz;
    response.moment = moment + evening * frame.particle_mass * spray_moment.xyz;
    if (shape >= frame.first_body) {
      kicks[2u * shape] = vec4f(changes[0], 0.0);
      kicks[2u * shape + 1u] = vec4f(changes[1], 0.0);
      let next = forecast_for(shape, mat2x3f(response.impulse, response.moment) * (1.0 / kick()), free, response.wet_area);
      forecasts[shape - frame.first_body] = next;
      let substep = clock.step * frame.longest_step / fluid.longest_step;
      let mass = select(0.0, next.added_mass + 1.0 / shape_at(shape).inverse_mass, next.added_mass > 0.0);
      add_load(2u * shape, vec4f(substep * next.force, mass) / frame.particle_mass);
      add_load(2u * shape + 1u, vec4f(substep * next.torque / frame.particle_mass, 0.0));
    }
  }
  responses[shape] = response;
}
