// Makes the newborns the chunk's own. One invocation.
var<uniform> guard: StepGuardView;
var<storage, read_write> header: ListHeaderView;
var<storage, read_write> deferred_count: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  deferred_count = 0u;
  if (guard.open != 0u) {
    header = ListHeaderView(header.count + header.ghosts, 0u);
  }
}
