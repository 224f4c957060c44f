// An emitter's newest particles, 1.5 support radii deep, move as a rigid plug, so that each layer makes way for the next.
#include "fluid/emitter.wgsl"
#include "fluid/sph/particle.wgsl"

// In support radii, from where particles are born.
fn depth_in_plug(offset: vec3f) -> f32 {
  return dot(offset, emitter.normal) - 0.5 * fluid.spacing;
}

// Water that pushes in from outside has another velocity, and stays free.
fn moves_with_plug(velocity: vec3f) -> bool {
  return distance(velocity, emitter.speed * emitter.normal) < 0.002 * emitter.speed;
}

// Whether an offset from the centre is at most `margin` behind or beside the plug.
fn is_near_plug(offset: vec3f, margin: f32) -> bool {
  let aside = length(offset - dot(offset, emitter.normal) * emitter.normal);
  return depth_in_plug(offset) < 1.5 && depth_in_plug(offset) > -0.5 - margin && aside < emitter.radius + 0.5 * fluid.spacing + margin;
}

fn is_in_plug(offset: vec3f, velocity: vec3f) -> bool {
  return is_near_plug(offset, 0.0) && moves_with_plug(velocity);
}
