// Adds each particle's kernel weight, and its weighted values, to the sample points that it reaches.
// The sums are in fixed point, so the order of the particles does not matter.
// Also binds: chunk, fluid, grid, obstacles, probe, sph
#include "fluid/sph/ghost_particles.wgsl"
#include "fluid/probe.wgsl"
#include "space/store/chunk.wgsl"

var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;
var<storage, read> sample_planes: array<vec4f>;
var<storage, read_write> sums: array<array<atomic<i32>, 4>>;

struct Visitor {
  compression: f32,
  terms: vec4f,
}

fn add(visitor: ptr<function, Visitor>, weight: f32, velocity: vec3f) {
  visitor.terms += weight * vec4f(1.0, select(vec3f(visitor.compression, 0.0, 0.0), velocity / sph.sound_speed, probe.reads_velocity != 0u));
}

fn visit_ghost(visitor: ptr<function, Visitor>, ghost: Ghost) {
  add(visitor, kernel_weight(ghost.distance), ghost.velocity);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = first_item(group) + lane;
  if (slot >= header.count) {
    return;
  }
  let position = positions[slot];
  let place = place_of(position.xyz);
  let from_first = vector_between(probe.first, place);
  if (position.w == DEAD_ID || length(from_first.xy) >= 1.0) {
    return;
  }
  let payload = payloads[slot];
  let screens = screens_near(place);
  let in_reach = (from_first.z + vec2f(-1.0, 1.0)) / (probe.pitch * grid.stretch.z);
  let samples = vec2u(clamp(ceil(in_reach), vec2f(), vec2f(f32(probe.samples))));
  for (var sample = samples.x; sample < samples.y; sample++) {
    let point = sample_place(sample);
    let ray = vector_between(point, place);
    if (dot(vec4f(ray, 1.0), sample_planes[sample]) < 0.0) {
      continue;
    }
    let detour = detour_between(screens, point, -ray, vec3f(), vec3f(), 0.0);
    // Carrying each pressure hydrostatically to the point keeps an average at a wall true.
    var visitor = Visitor(payload.w - dot(hydrostatic_slope(), ray), vec4f());
    add(&visitor, kernel_weight(sqrt(dot(ray, ray) + detour.squared)), payload.xyz);
    let walls = find_ghost_walls(point);
    for (var wall = 0u; wall < walls.count; wall++) {
      visit_ghosts(&visitor, walls, wall, -ray, detour, vec3f(), payload.xyz, 0.0);
    }
    let fixed = vec4i(round(visitor.terms * f32(PROBE_SCALE)));
    for (var term = 0; term < 4; term++) {
      atomicAdd(&sums[sample][term], fixed[term]);
    }
  }
}
