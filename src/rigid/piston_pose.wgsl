// Puts a piston where its waves and its control have it at the end of the time step. One invocation.
// Also binds: frame, piston, piston_states, poses, time_step
#include "collision/store_pose.wgsl"
#include "collision/frame.wgsl"
#include "rigid/end_of_step.wgsl"
#include "rigid/piston.wgsl"

var<table> harmonics; // A stroke and a reading, and then a frequency in Hz and its turns in an epoch

const HALF_TURN = 3.141592654;

struct Stroke {
  offset: f32,
  speed: f32,
  reading: f32, // That the gauge should give
}

// From 0 to 1 over the ramp, and its rate.
fn ramp_after(seconds: f32) -> vec2f {
  let angle = HALF_TURN * saturate(seconds / piston.ramp);
  if (angle == 0.0 || angle == HALF_TURN) {
    return vec2f(angle / HALF_TURN, 0.0);
  }
  return 0.5 * vec2f(1.0 - cos(angle), HALF_TURN / piston.ramp * sin(angle));
}

fn stroke_of_harmonics(now: Moment) -> Stroke {
  let time = since(piston.start, now);
  var sum = Stroke();
  for (var harmonic = piston.first_harmonic; harmonic < piston.end_harmonic; harmonic++) {
    let amplitudes = load_floats(harmonics, 2u * harmonic);
    let cycle = load_words(harmonics, 2u * harmonic + 1u);
    let hertz = bitcast<f32>(cycle.x);
    let phase = 2.0 * HALF_TURN * (fract(hertz * time.seconds + turns_in_epochs(time, cycle.y) + 0.5) - 0.5);
    let real_part = vec2f(cos(phase), -sin(phase));
    sum.offset += dot(amplitudes.xy, real_part);
    sum.speed += 2.0 * HALF_TURN * hertz * dot(amplitudes.xy, vec2f(real_part.y, -real_part.x));
    sum.reading += dot(amplitudes.zw, real_part);
  }
  let rising = ramp_after(in_seconds(time, frame.epoch));
  let falling = vec2f(1.0, 0.0) - ramp_after(in_seconds(since(piston.stop, now), frame.epoch));
  let share = rising.x * falling.x;
  return Stroke(share * sum.offset, share * sum.speed + dot(rising, falling.yx) * sum.offset, share * sum.reading);
}

// Solves X = S tanh(decay (c t - X)) for the way X from the middle of the stroke, and returns that argument.
fn solitary_phase(half_stroke: f32, seconds: f32) -> f32 {
  const FAR = 10.0;
  var phase = 0.0;
  for (var newton = 0; newton < 8; newton++) {
    let share = tanh(phase);
    let fault = phase - piston.solitary.y * (piston.solitary.z * (seconds - piston.solitary.w) - half_stroke * share);
    phase = clamp(phase - fault / (1.0 + piston.solitary.y * half_stroke * (1.0 - share * share)), -FAR, FAR);
  }
  return phase;
}

fn solitary_level(phase: f32) -> f32 {
  return piston.solitary.x * (1.0 - tanh(phase) * tanh(phase));
}

fn stroke_of_solitary(now: Moment) -> Stroke {
  let seconds = in_seconds(since(piston.start, now), frame.epoch);
  if (seconds <= 0.0) {
    return Stroke();
  }
  let half_stroke = piston.solitary.x / (piston.solitary.y * piston.depth);
  let phase = solitary_phase(half_stroke, seconds);
  let level = solitary_level(phase);
  // The gauge's weights are centred a third of the way along it.
  return Stroke(half_stroke * (tanh(phase) - tanh(solitary_phase(half_stroke, 0.0))), piston.solitary.z * level / (piston.depth + level),
                solitary_level(phase - piston.solitary.y * piston.gauge_length / 3.0));
}

fn stroke_at(now: Moment) -> Stroke {
  if (piston.first_harmonic < piston.end_harmonic) {
    return stroke_of_harmonics(now);
  }
  return stroke_of_solitary(now);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let state = piston_states[piston.number];
  let stroke = stroke_at(end_of_step());
  let speed = stroke_at(since(Moment(0, -state.lead), end_of_step())).speed + speed_of_correction(state);
  let offset = stroke.offset + state.correction;
  piston_states[piston.number].offset = offset;
  piston_states[piston.number].expected_reading = stroke.reading;
  set_pose(piston.shape, Pose(moved_by(piston.rest, offset * piston.inward), vec4f(0.0, 0.0, 0.0, 1.0), speed * piston.inward, vec3f(), vec4f(), PRESENT));
}
