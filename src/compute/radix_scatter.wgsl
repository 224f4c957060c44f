// Moves a tile's keys and values to their places by digit, stably. They are first put in order in workgroup
// memory, so that keys with one digit are written side by side.
// Also binds: job
#include "compute/radix_digits.wgsl"
#include "compute/workgroup_scan.wgsl"

alias Sum = u32;

var<storage, read> table: array<u32>;
var<storage, read> keys: array<u32>;
var<storage, read_write> sorted_keys: array<u32>;
#if VALUES
var<storage, read> values: array<u32>;
var<storage, read_write> sorted_values: array<u32>;
#end

// First a counter for each team and digit, and then the tile in order.
var<workgroup> shared_words: array<atomic<u32>, max(TEAMS * DIGITS, TILE_KEYS)>;
// By digit: from a place in the tile to a place in the window.
var<workgroup> displacements: array<u32, DIGITS>;

// Counts a digit, and returns how often the team met it before, in earlier calls or earlier members.
#if SUBGROUPS
const COUNT_SHIFT = 0u;

fn rank_in_team(counter: u32, digit: u32, member: u32) -> u32 {
  var peers = 0xFFFFFFFFu >> (32u - TEAM_SIZE);
#for bit DIGIT_BITS
  let is_set = (digit & (1u << bit)) != 0u;
  let votes = subgroupBallot(is_set).x;
  peers &= select(~votes, votes, is_set);
#end
  let before = countOneBits(peers & ((1u << member) - 1u));
  var earlier = 0u;
  if (before == 0u) {
    earlier = atomicAdd(&shared_words[counter], countOneBits(peers));
  }
  return subgroupShuffle(earlier, firstTrailingBit(peers)) + before;
}
#else
// Below its count, a counter has a bit for each member that is adding to it.
const COUNT_SHIFT = TEAM_SIZE;

fn rank_in_team(counter: u32, digit: u32, member: u32) -> u32 {
  atomicAdd(&shared_words[counter], (1u << COUNT_SHIFT) | (1u << member));
  workgroupBarrier(); // Every member has signed.
  let word = atomicLoad(&shared_words[counter]);
  workgroupBarrier(); // Every member has read. Taking the bit back commutes with the next call's additions.
  atomicSub(&shared_words[counter], 1u << member);
  return (word >> COUNT_SHIFT) - countOneBits((word & ((1u << COUNT_SHIFT) - 1u)) >> member);
}
#end

// Turns each counter into the place in the tile where that team's keys with that digit begin.
fn place_digits(tile: u32, lane: u32) {
  var own = 0u;
  var starts: array<u32, DIGITS_PER_LANE>;
#for k DIGITS_PER_LANE
  starts[k] = table[(lane * DIGITS_PER_LANE + k) * job.tiles + tile];
#for team TEAMS
  own += atomicLoad(&shared_words[team * DIGITS + lane * DIGITS_PER_LANE + k]) >> COUNT_SHIFT;
#end
#end
  var place = scan_workgroup(lane, own).before;
#for k DIGITS_PER_LANE
  displacements[lane * DIGITS_PER_LANE + k] = starts[k] - place;
#for team TEAMS
  place += atomicExchange(&shared_words[team * DIGITS + lane * DIGITS_PER_LANE + k], place) >> COUNT_SHIFT;
#end
#end
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let tile = group_index(group);
  if (tile >= job.tiles) {
    return;
  }
  let count = min(job.count - tile * TILE_KEYS, TILE_KEYS);
  let member = lane % TEAM_SIZE;
  let counters = lane / TEAM_SIZE * DIGITS;
  let first = tile * TILE_KEYS + (lane - member) * KEYS_PER_LANE + member;
  var own: array<u32, KEYS_PER_LANE>;
  var places: array<u32, KEYS_PER_LANE>;
  // What lies past the end sorts last, and is never written.
#for k KEYS_PER_LANE
  let index = first + k * TEAM_SIZE;
  own[k] = select(0xFFFFFFFFu, to_order(keys[min(index, job.count - 1u)]), index < job.count);
#end
#for k DIGITS_PER_LANE
#for team TEAMS
  atomicStore(&shared_words[team * DIGITS + k * WORKGROUP_SIZE + lane], 0u);
#end
#end
  workgroupBarrier(); // The counters are zero.
#for k KEYS_PER_LANE
  places[k] = rank_in_team(counters + digit_of(own[k]), digit_of(own[k]), member);
#end
  workgroupBarrier(); // The counters are complete.
  place_digits(tile, lane);
  workgroupBarrier(); // They are now places.
#for k KEYS_PER_LANE
  places[k] += atomicLoad(&shared_words[counters + digit_of(own[k])]);
#end
  workgroupBarrier(); // Keys may overwrite them.
#for k KEYS_PER_LANE
  atomicStore(&shared_words[places[k]], own[k]);
#if VALUES
  own[k] = values[min(first + k * TEAM_SIZE, job.count - 1u)];
#end
#end
  workgroupBarrier(); // The keys are in order.
  var destinations: array<u32, KEYS_PER_LANE>;
#for k KEYS_PER_LANE
  let place = k * WORKGROUP_SIZE + lane;
  let key = atomicLoad(&shared_words[place]);
  destinations[k] = displacements[digit_of(key)] + place;
  if (place < count) {
    sorted_keys[destinations[k]] = from_order(key);
  }
#end
#if VALUES
  workgroupBarrier(); // Values may overwrite the keys.
#for k KEYS_PER_LANE
  atomicStore(&shared_words[places[k]], own[k]);
#end
  workgroupBarrier(); // The values are in order.
#for k KEYS_PER_LANE
  if (k * WORKGROUP_SIZE + lane < count) {
    sorted_values[destinations[k]] = atomicLoad(&shared_words[k * WORKGROUP_SIZE + lane]);
  }
#end
#end
}
