// An emitter of fluid in the step under way. A 64-bit number is a vec2u, with its low word first.
#include "fluid/emitter_sites.wgsl"
#include "fluid/now.wgsl"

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

// The quotient's low word, and the remainder. The divisor is at most 2^31.
fn divide(dividend: vec2u, divisor: u32) -> vec2u {
  var result = vec2u(0u, dividend.y % divisor);
  for (var bit = 31; bit >= 0; bit--) {
    result = (result << vec2u(1u)) | vec2u(0u, (dividend.x >> u32(bit)) & 1u);
    if (result.y >= divisor) {
      result += vec2u(1u, 0u - divisor);
    }
  }
  return result;
}

struct Layer {
  number: u32,
  due: u32, // After so many ticks of flow in this step
}

fn first_layer() -> Layer {
  let before = divide(plus(flowed_by(step_start()), emitter.period / 2u), emitter.period);
  return Layer(before.x, emitter.period - before.y);
}

fn layer_after(layer: Layer) -> Layer {
  return Layer(layer.number + 1u, layer.due + emitter.period);
}

// From the step's start to the layer's birth.
fn ticks_before(layer: Layer) -> u32 {
  return select(0u, emitter.start.x - step_start().x, is_before(step_start(), emitter.start)) + layer.due;
}

fn id_of_newborn(layer: Layer, site: u32) -> u32 {
  return emitter.first_id + emitter.id_step * (layer.number * emitter.sites_across * emitter.sites_along + site);
}
