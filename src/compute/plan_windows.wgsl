// What window_record() in "kernel_state.cpp" works out, for an extent that only the GPU knows.
var<uniform> job: IndirectJob;
var<storage, read_write> windows: array<PaddedWindow>;
var<storage, read_write> workgroups: array<vec4u>;

fn divide_rounding_up(count: u32, divisor: u32) -> u32 {
  return count / divisor + u32(count % divisor != 0u);
}

// Saturating.
fn product(a: u32, b: u32) -> u32 {
  return select(a * b, 0xFFFFFFFFu, b != 0u && a > 0xFFFFFFFFu / max(b, 1u));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&workgroups)) {
    return;
  }
  let items = min(product(product(job.extent.x, job.extent.y), job.extent.z), job.max_items);
  var window = MyriadWindow();
  window.extent = job.extent;
  window.first = id.x * job.window_size;
  window.count = min(items - min(items, window.first), job.window_size);
  window.salt = job.salt;
  if (window.count != 0u) {
    var items_per_layer = 1u;
    var groups_per_layer = 1u;
    for (var axis = 0u; axis < job.slowest_axis; axis++) {
      items_per_layer *= job.extent[axis];
      groups_per_layer *= divide_rounding_up(job.extent[axis], job.shape[axis]);
    }
    let first_layer = window.first / items_per_layer / job.shape[job.slowest_axis];
    let last_layer = (window.first + window.count - 1u) / items_per_layer / job.shape[job.slowest_axis];
    window.first_group = first_layer * groups_per_layer;
    window.groups = (last_layer + 1u - first_layer) * groups_per_layer;
  }
  windows[id.x].window = window;
  // An indirect dispatch of more than 65,535 workgroups in a dimension is skipped without a word.
  let rows = max(divide_rounding_up(window.groups, 65535u), 1u);
  workgroups[id.x] = vec4u(divide_rounding_up(window.groups, rows), rows, 1u, 0u);
}
