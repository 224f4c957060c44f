// The time of the step under way, in ticks. A 64-bit number is a vec2u, with its low word first. The includer
// binds the `clock`.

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

fn step_end() -> vec2u {
  return plus(step_start(), clock.step_ticks);
}

fn in_float(ticks: vec2u) -> f32 {
  return f32(ticks.x) + 0x1p32f * f32(ticks.y);
}

fn moment_at(ticks: vec2u, epoch_bits: u32, tick: f32) -> Moment {
  let bits = epoch_bits % 32u;
  let mask = (1u << bits) - 1u;
  if (epoch_bits < 32u) {
    return Moment(i32((ticks.x >> bits) | (ticks.y << (32u - bits))), f32(ticks.x & mask) * tick);
  }
  return Moment(i32(ticks.y >> bits), in_float(vec2u(ticks.x, ticks.y & mask)) * tick);
}
