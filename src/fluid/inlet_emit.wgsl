// Adds the layers that are due in this step to a chunk, as guests. Each chunk makes those of its halo too,
// and keeps those that lie in its own cells.
#include "fluid/inlet.wgsl"
#include "geometry/slide.wgsl"

var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;
var<storage, read_write> payloads: array<vec4f>;
var<storage, read_write> gate: Gate;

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

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let flowing = ticks_flowing_in_step();
  if (atomicLoad(&gate.open) == 0u || flowing == 0u) {
    return;
  }
  let number = first_item(group) + lane;
  let site = site_at(number);
  let before = divide(plus(flowed_by(step_start()), inlet.period / 2u), inlet.period);
  let idle = select(0u, inlet.start.x - step_start().x, is_before(step_start(), inlet.start));
  let velocity = inlet.speed * inlet.normal;
  var layer = before.x;
  for (var due = inlet.period - before.y; site.is_open && due <= flowing; due += inlet.period) {
    // Positions are those of the middle of the step.
    let seconds = 0.5 * clock.step - f32(idle + due) * fluid.tick;
    let shift = slide(wrapped(site.place), Slide(velocity * (seconds / fluid.reach), velocity), 0.05 * fluid.spacing).shift;
    var position = site.position + to_units(shift);
    if (has_left_domain(wrapped(place_near(inlet_origin(), position)))) {
      position = site.position;
    }
    if (cell_between(place_near(inlet_origin(), position).cell - chunk.origin, vec3i(), chunk.cells)) {
      let slot = atomicLoad(&header.count) + atomicAdd(&header.guests, 1u);
      if (slot < arrayLength(&positions)) {
        positions[slot] = vec4u(position, inlet.first_id + inlet.id_step * (layer * inlet.sites_across * inlet.sites_along + number));
        payloads[slot] = vec4f(velocity, 0.0);
      } else {
        atomicStore(&gate.open, 0u);
        atomicStore(&gate.overflowed, 1u);
      }
    }
    layer++;
  }
}
