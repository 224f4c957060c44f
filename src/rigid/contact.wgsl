// A body meets other solids at points of its surface. Each contact is an overdamped spring that begins to brake
// a few steps before the gap closes. A body's mass is shared among its contacts (Tonge et al. 2012), so any
// number of them is stable.
#include "gpu/dispatch.wgsl"
#include "collision/rigid_impulse.wgsl"
#include "collision/query.wgsl"

var<uniform> time_step: TimeStep;
var<uniform> samples: ContactSamples;
var<table> sample_rows; // In metres from the centre of mass, with the shape

const DAMPING = 0.9; // Of the speed in a step, as `samples.stiffness` is of the gap

// That damping is bounded by the body's own mass, so a stack would sway on it. A second spring therefore acts on
// recent penetration, and relaxes (a standard linear solid).
const CUSHION = 3.0;      // Of the first one's stiffness
const RELAXATION = 0.12;  // In a step, over the root of the first one's stiffness

struct Sample {
  body: u32,
  point: vec3i,
  radius: f32, // A sphere has one sample point, at its centre
  skin: f32,   // m, kept from a surface that has no inside
}

fn has_sample(index: u32) -> bool {
  return time_step.dt != 0.0 && index < samples.count;
}

fn sample_at(index: u32) -> Sample {
  let row = load_words(sample_rows, index);
  let body = row.w;
  return Sample(body, moved_by(poses[body].position, rotated(poses[body].orientation, bitcast<vec3f>(row.xyz))),
                select(0.0, shapes[body].half_size.x, shapes[body].kind == SPHERE), 0.005 * length(shapes[body].half_size));
}

struct BodyContact {
  arm: vec3f,      // From the body's centre
  velocity: vec3f, // Against the other solid
  push: f32,       // m/s; the change of speed that it asks for in a whole step
  cushion: f32,    // m, by which the second spring is compressed
}

fn body_contact_at(sample: Sample, contact: Contact, old_cushion: f32) -> BodyContact {
  let other = shapes[contact.shape];
  let inside = select(0.0, min(other.half_size.x, min(other.half_size.y, other.half_size.z)), other.kind == BOX);
  let gap = contact.distance - max(sample.radius, select(max(sample.skin - inside, 0.0), 0.0, other.kind == SPHERE));
  let arm = arm_from(sample.body, sample.point) - sample.radius * contact.normal;
  let velocity = poses[sample.body].velocity + cross(poses[sample.body].spin, arm) - velocity_at_contact(contact, sample.point);
  // Bodies that start in each other part gently.
  let depth = min(-gap, 2.0 * sample.skin);
  let closing = -dot(velocity, contact.normal);
  let kept = 1.0 - RELAXATION * sqrt(samples.stiffness) * time_step.dt / frame.longest_step;
  let cushion = select(0.0, kept * old_cushion + closing * time_step.dt, gap < 0.0);
  return BodyContact(arm, velocity, samples.stiffness * (depth + CUSHION * cushion) / frame.longest_step + DAMPING * closing, cushion);
}
