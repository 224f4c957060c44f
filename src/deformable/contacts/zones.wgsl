// What is shown of the surfaces never crosses. After each interval it moves straight to where the nodes are, once a continuous
// test has passed that way. Where the test fails, the ends of the ways are changed, and it is done again (Bridson, Fedkiw and
// Anderson 2002). In the first rounds, the two sides of a pair are nudged apart along its normal, which leaves them their
// sliding and hardly draws out their edges. After that they join an impact zone (Provot 1997), which is shown moving as one with its
// first node. If the last round fails too, nothing that is shown moves.
//
// A node's setback leads from where it is to where it is shown. The nodes themselves are never moved by this, so it adds no strain.
// Contacts are found on what is shown, and so push a node that has passed a surface back to its own side.
#include "deformable/nodes.wgsl"

var<storage, read_write> rounds: Rounds;

// The fourth word of a setback or an end is 1 more than the first node of the zone, or 0 outside any.
const NUDGED = -1; // Or this, for an end

fn leader_in(node: u32, word: i32) -> u32 {
  return select(u32(word - 1), node, word <= 0);
}

// Notes how far any node is shown from where its box has it.
fn note_straying(end: vec3i, point: vec3i) {
  let apart = vec3u(abs(end - point));
  atomicMax(&rounds.straying, max(apart.x, max(apart.y, apart.z)));
}

fn has_failed(round: u32) -> bool {
  return ((atomicLoad(&rounds.failures) >> round) & 1u) != 0u;
}
