// A workgroup takes one cluster. It stamps the small spheres itself, and if a large one is in sight it appends
// the cluster to an indirect draw.
// Also binds: cloud, projection, splats, strip
#include "gpu/dispatch.wgsl"
#include "render/stamp.wgsl"

struct DrawArguments {
  vertices: atomic<u32>,
  instances: atomic<u32>,
}

var<storage, read_write> arguments: DrawArguments;
var<storage, read_write> clusters: array<u32>;
var<workgroup> is_listed: atomic<u32>;

// Pixels of radius, below which a disc could slip between the pixels' centres.
const POINT = 0.7072;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  if (lane == 0u) {
    atomicStore(&is_listed, 0u);
  }
  workgroupBarrier(); // The flag is down before anyone raises it.
  let disc = disc_in(first_item(group) + lane);
  let bounds = bounds_of(disc);
  let is_in_sight = all(bounds.xy <= bounds.zw);
  if (disc.radius > cloud.largest_splat) {
    if (is_in_sight || cloud.culls == 0u) {
      if (atomicExchange(&is_listed, 1u) == 0u) {
        atomicStore(&arguments.vertices, 4u);
        clusters[atomicAdd(&arguments.instances, WORKGROUP_SIZE) / WORKGROUP_SIZE] = group_index(group);
      }
    }
  } else if (is_in_sight && disc.radius >= POINT) {
    let pixels = vec4i(floor(bounds + 0.5));
    for (var y = pixels.y; y < pixels.w; y++) {
      for (var x = pixels.x; x < pixels.z; x++) {
        stamp_if_covered(disc, vec2i(x, y));
      }
    }
  } else if (disc.radius > 0.0 && all((disc.centre >= bounds.xy) & (disc.centre < vec2f(projection.size.x, f32(strip.end_row))))) {
    stamp(disc, vec2i(disc.centre), vec2f(), 1.0, 1.0);
  }
}
