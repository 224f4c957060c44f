// An emitter of fluid, or an inlet, in the step under way.
#include "fluid/emitter_sites.wgsl"
#include "fluid/now.wgsl"
#include "fluid/ticks.wgsl"
#include "gpu/table.wgsl"

var<table> schedule; // See "fluid/flow_schedule.hpp": a row's start and what has flowed by then, and then its share

// The last row that starts by a time.
fn row_at(time: vec2u) -> u32 {
  var range = vec2u(0u, emitter.schedule_rows);
  while (range.x + 1u < range.y) {
    let middle = (range.x + range.y) / 2u;
    range = select(vec2u(middle, range.y), vec2u(range.x, middle), is_before(time, load_words(schedule, 2u * middle).xy));
  }
  return 2u * range.x;
}

fn product(a: u32, b: u32) -> vec2u {
  let halves = vec4u(a & 0xFFFFu, a >> 16u, b & 0xFFFFu, b >> 16u);
  let middle = plus(vec2u(halves.x * halves.w, 0u), halves.y * halves.z);
  return plus(vec2u(halves.x * halves.z, halves.y * halves.w + (middle.y << 16u) + (middle.x >> 16u)), middle.x << 16u);
}

// The ticks for which it has been on by a time.
fn on_by(time: vec2u) -> vec2u {
  return select(minus(select(emitter.stop, time, is_before(time, emitter.stop)), emitter.start), vec2u(), is_before(time, emitter.start));
}

fn ticks_on_in_step() -> u32 {
  return on_by(step_end()).x - on_by(step_start()).x;
}

// From the step's start, if it is on in this step.
fn ticks_until_on() -> u32 {
  return select(0u, emitter.start.x - step_start().x, is_before(step_start(), emitter.start));
}

// The ticks at its full speed for which it has flowed by a time.
fn flowed_by(time: vec2u) -> vec2u {
  if (emitter.schedule_rows == 0u) {
    return on_by(time);
  }
  let row = row_at(time);
  let start = load_words(schedule, row);
  let share = load_words(schedule, row + 1u).x;
  let elapsed = minus(time, start.xy);
  let low = product(elapsed.x, share);
  let high = product(elapsed.y, share);
  return plus(plus(start.zw, (low.x >> 31u) | (low.y << 1u)), high.x << 1u) + vec2u(0u, (high.x >> 31u) | (high.y << 1u));
}

fn ticks_flowing_in_step() -> u32 {
  return flowed_by(step_end()).x - flowed_by(step_start()).x;
}

// In m/s, while it is on between two times.
fn mean_speed(start: vec2u, end: vec2u) -> f32 {
  return emitter.speed * f32(flowed_by(end).x - flowed_by(start).x) / f32(max(on_by(end).x - on_by(start).x, 1u));
}

// In m/s.
fn emitter_speed() -> f32 {
  if (emitter.schedule_rows == 0u) {
    return emitter.speed;
  }
  if (emitter.is_inlet == 0u) {
    return mean_speed(step_start(), step_end());
  }
  return emitter.speed * f32(load_words(schedule, row_at(plus(step_start(), clock.step_ticks / 2u)) + 1u).x) * 0x1p-31f;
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
  if (emitter.schedule_rows != 0u) {
    let on = ticks_on_in_step();
    return ticks_until_on() + min(u32(f32(layer.due) / f32(ticks_flowing_in_step()) * f32(on)), on);
  }
  return ticks_until_on() + layer.due;
}

fn id_of_newborn(layer: Layer, site: u32) -> u32 {
  return emitter.first_id + emitter.id_step * (layer.number * emitter.sites_across * emitter.sites_along + site);
}
