// A probe is a column of sample points; one point, unless it measures a height.
#include "geometry/obstacles.wgsl"
#include "gpu/dispatch.wgsl"

var<uniform> probe: ProbeColumn;

fn sample_place(sample: u32) -> Place {
  let height = probe.first.within.z + f32(sample) * probe.pitch;
  return Place(probe.first.cell + vec3i(0, 0, i32(height)), vec3f(probe.first.within.xy, fract(height)));
}
