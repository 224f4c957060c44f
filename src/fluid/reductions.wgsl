// Gathers the extremes that set the next step, and notes a particle that has blown up.
#include "fluid/model.wgsl"

var<storage, read_write> reductions: StepReductions;

// NaN and infinity come out above every finite value. A compiler may assume that floats are never NaN.
fn magnitude_bits(value: f32) -> u32 {
  return bitcast<u32>(value) & 0x7FFFFFFFu;
}

// Only the first is kept.
fn report_fault(kind: u32, place: Place, speed: f32, compression: f32) {
  if (atomicAdd(&reductions.faults, 1u) == 0u) {
    reductions.fault_kind = kind;
    reductions.fault_place = place;
    reductions.fault_speed = speed;
    reductions.fault_compression = compression;
  }
}

fn report(place: Place, velocity: vec3f, acceleration: vec3f, compression: f32) {
  // Looking first spares nearly every particle the atomic write.
  let speed_squared = magnitude_bits(dot(velocity, velocity));
  if (speed_squared > atomicLoad(&reductions.speed_squared)) {
    atomicMax(&reductions.speed_squared, speed_squared);
  }
  let acceleration_squared = magnitude_bits(dot(acceleration, acceleration));
  if (acceleration_squared > atomicLoad(&reductions.acceleration_squared)) {
    atomicMax(&reductions.acceleration_squared, acceleration_squared);
  }
  let too_fast = speed_squared > magnitude_bits(fluid.speed_limit * fluid.speed_limit);
  if (too_fast || magnitude_bits(compression) > magnitude_bits(1.0)) {
    report_fault(FAULT_BLOW_UP, place, length(velocity), compression);
  }
}
