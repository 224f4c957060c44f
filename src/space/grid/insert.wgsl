// Adds tiles to the grid. Which slot a tile gets depends on a race, so no result may depend on the slots.
#include "space/grid/tiling.wgsl"

var<storage, read_write> directory: array<array<atomic<u32>, 4>>;
var<storage, read_write> tile_keys: array<vec4i>;
var<storage, read_write> tile_lists: array<u32>;
var<storage, read_write> tile_counts: TileCounts;

// Sets a word of an entry if it is 0, and returns what it was.
fn claim(entry: u32, word: u32, value: u32) -> u32 {
  var attempt = atomicCompareExchangeWeak(&directory[entry][word], 0u, value);
  while (!attempt.exchanged && attempt.old_value == 0u) {
    attempt = atomicCompareExchangeWeak(&directory[entry][word], 0u, value);
  }
  return attempt.old_value;
}

fn list_coarse(slot: u32, level: u32) {
  tile_lists[list_start(level) + atomicAdd(&tile_counts.listed[level], 1u)] = slot;
}

fn allocate(tile: vec3i, level: u32) -> u32 {
  var slot: u32;
  if (level == 0u) {
    slot = 1u + atomicAdd(&tile_counts.fine, 1u);
  } else {
    slot = tiling.fine_slots + atomicAdd(&tile_counts.coarse, 1u);
  }
  if (slot >= select(tiling.slots, tiling.fine_slots, level == 0u)) {
    atomicStore(&tile_counts.overflowed, 1u);
    return NO_TILE;
  }
  tile_keys[slot] = vec4i(tile, i32(level));
  if (level > 0u) {
    list_coarse(slot, level);
  }
  return slot;
}

const NO_ENTRY = 0xFFFFFFFFu;

struct Entry {
  entry: u32,
  is_new: bool,
}

// An entry belongs to the first low word that claims it, and among keys with that word to the first high word.
fn enter(tile: vec3i, level: u32) -> Entry {
  let key = key_of(tile, level);
  for (var probe = 0u; probe < MAX_PROBES; probe++) {
    let entry = entry_for(key, probe);
    let low = claim(entry, 0u, key.x);
    if (low != 0u && low != key.x) {
      continue;
    }
    let high = claim(entry, 1u, key.y);
    if (high == key.y || high == 0u) {
      return Entry(entry, high == 0u);
    }
  }
  atomicStore(&tile_counts.overflowed, 1u);
  return Entry(NO_ENTRY, false);
}

struct Insertion {
  slot: u32, // Unless another invocation of this dispatch has added the tile
  is_new: bool,
}

fn insert(tile: vec3i, level: u32) -> Insertion {
  let found = enter(tile, level);
  if (found.entry == NO_ENTRY) {
    return Insertion(NO_TILE, false);
  }
  if (found.is_new) {
    atomicStore(&directory[found.entry][2], allocate(tile, level));
  }
  return Insertion(atomicLoad(&directory[found.entry][2]), found.is_new);
}

// Adds a tile of level 0 with its ancestors, and returns its slot.
fn add_tile(tile: vec3i) -> u32 {
  var slot = NO_TILE;
  for (var level = 0u; level < tiling.levels; level++) {
    let insertion = insert(tile >> vec3u(level), level);
    slot = select(slot, insertion.slot, level == 0u);
    if (!insertion.is_new) {
      break;
    }
  }
  return slot;
}
