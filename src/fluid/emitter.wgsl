// An emitter of fluid in the step under way. A 64-bit number is a vec2u, with its low word first.
#include "fluid/emitter_sites.wgsl"
#include "fluid/now.wgsl"
#include "space/store/chunk.wgsl"

fn minus(a: vec2u, b: vec2u) -> vec2u {
  return a - b - vec2u(0u, u32(a.x < b.x));
}

fn plus(a: vec2u, b: u32) -> vec2u {
  return a + vec2u(b, u32(a.x + b < b));
}

fn is_before(a: vec2u, b: vec2u) -> bool {
  return select(a.y < b.y, a.x < b.x, a.y == b.y);
}

fn step_start() -> vec2u {
  return minus(clock.goal, vec2u(clock.ticks_left_low, clock.ticks_left_high));
}

// The ticks for which it has flowed by a time.
fn flowed_by(time: vec2u) -> vec2u {
  return select(minus(select(emitter.stop, time, is_before(time, emitter.stop)), emitter.start), vec2u(), is_before(time, emitter.start));
}

fn ticks_flowing_in_step() -> u32 {
  return flowed_by(plus(step_start(), clock.step_ticks)).x - flowed_by(step_start()).x;
}
