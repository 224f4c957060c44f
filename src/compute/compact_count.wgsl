// Gives the list its count, which is the last rank. One invocation.
var<uniform> job: CompactJob;
var<storage, read> ranks: array<u32>;
var<storage, read_write> list: MyriadListState;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main() {
  let wanted = ranks[arrayLength(&ranks) - 1u];
  list.count = min(wanted, job.capacity);
  list.overflow = wanted - list.count;
}
