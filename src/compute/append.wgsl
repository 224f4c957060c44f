// Appends from many invocations with one global atomic per workgroup.
// The including shader defines `fn reserve(count: u32) -> u32`, which returns the first of `count` slots.

var<workgroup> append_count: atomic<u32>;
var<workgroup> append_first: u32;

// Every invocation of the workgroup must call this. The slot means nothing unless it was `wanted`.
fn append_slot(lane: u32, wanted: bool) -> u32 {
  if (lane == 0u) {
    atomicStore(&append_count, 0u);
  }
  workgroupBarrier(); // The count is zero before anyone adds to it.
  var rank = 0u;
  if (wanted) {
    rank = atomicAdd(&append_count, 1u);
  }
  workgroupBarrier(); // The count is complete.
  if (lane == 0u) {
    let count = atomicLoad(&append_count);
    if (count != 0u) {
      append_first = reserve(count);
    }
  }
  workgroupBarrier(); // The first slot is known to all.
  return append_first + rank;
}
