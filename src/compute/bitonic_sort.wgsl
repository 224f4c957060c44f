// Sorts each run of GROUP_KEYS keys in workgroup memory, by Batcher's bitonic network. Each merge begins by
// comparing mirrored places, so that every comparison ascends.
#include "compute/sort_keys.wgsl"
#include "gpu/dispatch.wgsl"

var<storage, read_write> keys: array<u32>;
#if VALUES
var<storage, read_write> values: array<u32>;
#end

// A key, and where in the tile it came from, which settles ties.
var<workgroup> entries: array<vec2u, TILE_KEYS>;

fn compare_pairs(lane: u32, stride: u32, partner_bits: u32) {
  for (var pair = lane; pair < TILE_KEYS / 2u; pair += WORKGROUP_SIZE) {
    let place = 2u * pair - (pair & (stride - 1u));
    let low = entries[place];
    let high = entries[place ^ partner_bits];
    if (high.x < low.x || (high.x == low.x && high.y < low.y)) {
      entries[place] = high;
      entries[place ^ partner_bits] = low;
    }
  }
  workgroupBarrier(); // The next round pairs other places.
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let first = group_index(group) * TILE_KEYS;
  let count = min(arrayLength(&keys) - min(first, arrayLength(&keys)), TILE_KEYS);
  for (var place = lane; place < TILE_KEYS; place += WORKGROUP_SIZE) {
    entries[place] = vec2u(0xFFFFFFFFu, place);
    if (place < count) {
      entries[place].x = to_order(keys[first + place]);
    }
  }
  workgroupBarrier(); // The tile is loaded.
  for (var merged = 2u; merged <= GROUP_KEYS; merged *= 2u) {
    compare_pairs(lane, merged / 2u, merged - 1u);
    for (var stride = merged / 4u; stride > 0u; stride /= 2u) {
      compare_pairs(lane, stride, stride);
    }
  }
  for (var place = lane; place < count; place += WORKGROUP_SIZE) {
    keys[first + place] = from_order(entries[place].x);
#if VALUES
    entries[place].x = values[first + entries[place].y];
#end
  }
#if VALUES
  storageBarrier(); // Every value was read before any is overwritten.
  for (var place = lane; place < count; place += WORKGROUP_SIZE) {
    values[first + place] = entries[place].x;
  }
#end
}
