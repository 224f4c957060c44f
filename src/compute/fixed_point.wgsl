// The narrow fields of "myriad/compute/encodings.hpp".
#include "myriad/random.wgsl"

struct MyriadScale {
  middle: f32,
  step: f32,
  max_code: f32,
}

fn myriad_clamp_half(value: f32) -> f32 {
  return clamp(value, -65504.0, 65504.0);
}

fn myriad_from_fixed(scale: MyriadScale, code: f32) -> f32 {
  return scale.middle + code * scale.step;
}

fn myriad_saturated_code(scale: MyriadScale, code: f32) -> u32 {
  return bitcast<u32>(i32(clamp(code, -scale.max_code, scale.max_code)));
}

fn myriad_round_nearest(scale: MyriadScale, value: f32) -> u32 {
  return myriad_saturated_code(scale, round((value - scale.middle) / scale.step));
}

// Goes by the distance from the nearest code, so that a value which was only loaded stays as it is.
fn myriad_round_at_random(scale: MyriadScale, value: f32, dither: u32) -> u32 {
  let nearest = round((value - scale.middle) / scale.step);
  let excess = (value - myriad_from_fixed(scale, nearest)) / scale.step;
  return myriad_saturated_code(scale, nearest + select(0.0, sign(excess), abs(excess) > random_unit(dither)));
}
