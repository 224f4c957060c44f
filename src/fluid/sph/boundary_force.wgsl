// Adds the push of the solids to a particle's new velocity, keeps it from crossing them, and gives them the
// opposite impulse. It runs once for each window of the loads, and changes the particle only with the first,
// which comes last.
#include "fluid/sph/now.wgsl"
#include "fluid/sph/handover.wgsl"
#include "fluid/sph/boundary_terms.wgsl"
#include "fluid/sph/boundary_listed.wgsl"
#include "fluid/sph/reductions.wgsl"
#include "solids/loads.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> guard: StepGuardView;
var<storage, read> sorted_positions: array<vec4u>;
var<storage, read> touched: array<vec4u>;
var<storage, read> compressed: array<vec4f>;
var<storage, read> handovers: array<Handover>;
var<storage, read_write> payloads: array<vec4f>;
var<table> surface_lags;

const SKIN = 0.25; // Spacings; half of where the first layer rests
const CREEP = 0.01; // Of the sound speed, at which a particle leaves the skin

// The mass that a solid must have for the step to bear this particle's stiffness, in masses of the particle.
// If it lent more than it has, the particle would outrun the solid and draw it on.
fn borrowed_mass(touch: Touch, cover: Cover) -> f32 {
  let phase = 2.0 * fluid.sound_speed * fluid.longest_step * length(cover.gradient);
  // A node may have only one distant particle. It must then gain no more than about c s in a step.
  let least = select(0.0, 0.6, has_role(touch.figure, YIELDS));
  return min(phase * max(0.4 * phase, least), 1.0);
}

// For each unit of borrowed mass. The lag comes a step late, which would make a light solid bounce ever higher,
// so motion against such a solid is damped.
fn repayment(touch: Touch, slip: vec3f) -> vec3f {
  const DAMPING = 0.2;
  let parting = dot(slip, touch.normal) * touch.normal;
  let damping = DAMPING * (clock.step / fluid.longest_step) * parting;
  if (has_role(touch.figure, YIELDS)) {
    // A node that slides along the water is ever borrowing mass at its own speed. StirrerPass takes that energy back.
    let rubbing = min(2.0 * length(slip) * clock.step / (fluid.spacing * fluid.support_radius), 0.5);
    return blended(surface_lags, touch) - damping - rubbing * (slip - parting);
  }
  return poses[touch.figure].lag.xyz - poses[touch.figure].lag.w * damping;
}

// `slip` is the particle's velocity against the surface.
fn acceleration_by(touch: Touch, cover: Cover, compression: f32, slip: vec3f) -> vec3f {
  if (lets_go(touch, compression)) {
    return vec3f();
  }
  // The missing neighbours would be hydrostatic, unless the water is a film under no pressure.
  let submerged = saturate(compression / max(0.25 * fluid.spacing * length(hydrostatic_slope()), 1e-20));
  let weight = cover.share * fluid.settled_gravity + cover.gradient * touch.distance * dot(touch.normal, fluid.settled_gravity);
  // The velocity falls to the surface's in a straight line.
  let shearing = length(cover.gradient) / max(touch.distance, 0.4 * fluid.spacing * fluid.support_radius);
  let parting = dot(slip, touch.normal);
  let drag = 2.0 * fluid.viscosity * select(parting * touch.normal, slip, fluid.no_slip != 0u) +
             0.25 * fluid.artificial_viscosity * fluid.sound_speed * fluid.support_radius * min(parting, 0.0) * touch.normal;
  return 2.0 * fluid.sound_speed * fluid.sound_speed * compression * cover.gradient - submerged * weight - shearing * drag;
}

fn push_back(touch: Touch, point: vec3i, load: vec4f) {
  if (has_role(touch.figure, MEASURED)) {
    add_load(2u * touch.figure, load);
    add_load(2u * touch.figure + 1u, vec4f(cross(arm_from(touch.figure, point), load.xyz), 0.0));
  } else if (has_role(touch.figure, YIELDS)) {
    let rows = load_words(surface_faces, touch.face);
    // Each node books its own part of the repayment.
    let rest = load + vec4f(load.w * blended(surface_lags, touch), 0.0);
    for (var corner = 0; corner < 3; corner++) {
      add_load(2u * frame.first_wall + rows[corner], touch.weights[corner] * rest);
    }
  }
}

fn work_on_listed(item: u32, index: u32) {
  let packed = touched[item];
  let position = sorted_positions[index].xyz;
  if (!is_owned_within(position, 0)) {
    return;
  }
  let own = compressed[index];
  let slot = handovers[index].slot;
  var point = solid_point(place_of(position));
  // The solids' poses are half a step behind the particle.
  unpack_touches(packed, point);
  point = moved_by(point, -0.5 * clock.step * velocity_at_touch(touches[0], point));
  unpack_touches(packed, point);
  find_covers(point);

  var velocity = payloads[slot].xyz;
  var surface_speeds = vec3f();
  var kicks = array<vec4f, MAX_TOUCHES>();
  for (var found = 0u; found < touch_count; found++) {
    let touch = touches[found];
    let surface = velocity_at_touch(touch, point);
    let borrowed = borrowed_mass(touch, covers[found]);
    kicks[found] = vec4f(clock.step * acceleration_by(touch, covers[found], own.w, own.xyz - surface) + borrowed * repayment(touch, own.xyz - surface), -borrowed);
    velocity += kicks[found].xyz;
    surface_speeds[found] = dot(surface, touch.normal);
  }
  // Clearing one surface may run into another, so three rounds, of which the nearest comes last.
  for (var turn = 3u * touch_count; turn > 0u; turn--) {
    let found = (turn - 1u) % touch_count;
    let gap = touches[found].distance - SKIN * fluid.spacing * fluid.support_radius;
    let least = min(-gap / fluid.longest_step, CREEP * fluid.sound_speed);
    let kick = max(least + surface_speeds[found] - dot(velocity, touches[found].normal), 0.0) * touches[found].normal;
    velocity += kick;
    kicks[found] += vec4f(kick, 0.0);
  }
  for (var found = 0u; found < touch_count; found++) {
    push_back(touches[found], point, -kicks[found]);
  }
  if (load_window.x == 0u) {
    payloads[slot] = vec4f(velocity * frame.axes, own.w);
    report(place_of(position), velocity, vec3f(), own.w);
  }
}
