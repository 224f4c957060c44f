// Empties a sorted chunk and its outbox, for the solver to append the particles that it now owns.
var<uniform> guard: StepGuardView;
var<storage, read_write> header: ListHeaderView;
var<storage, read_write> source_header: ListHeaderView;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  if (guard.open != 0u) {
    header = ListHeaderView();
    source_header = ListHeaderView();
  }
}
