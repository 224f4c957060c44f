// Where a walk that tests four boxes at a time stands in a BVH, and which nodes it has yet to try. A trail of bits takes the place of a
// stack.
#include "collision/bvh.wgsl"

struct Trail {
  parent: u32,    // 0 stands above the root
  untried: vec2u, // Four bits for its children, then four for its parent's, and so on
}

fn trail_to_root() -> Trail {
  return Trail(0u, vec2u(1u, 0u));
}

fn has_untried(trail: Trail) -> bool {
  return any(trail.untried != vec2u());
}

fn has_untried_child(trail: Trail) -> bool {
  return (trail.untried.x & 15u) != 0u;
}

fn first_child(trail: Trail) -> u32 {
  return max(4u * trail.parent, ROOT);
}

// Goes up until a child is untried. Some node must be.
fn backtracked(start: Trail) -> Trail {
  var trail = start;
  while (!has_untried_child(trail)) {
    trail = Trail(trail.parent >> 2u, vec2u((trail.untried.x >> 4u) | (trail.untried.y << 28u), trail.untried.y >> 4u));
  }
  return trail;
}

// Goes down to a child. `wanted` has a bit for each of that one's own children.
fn descended(trail: Trail, bvh: Bvh, child: u32, wanted: u32) -> Trail {
  let children = extractBits(wanted, 0u, siblings_from(bvh, 4u * child));
  return Trail(child, vec2u((trail.untried.x << 4u) | children, (trail.untried.y << 4u) | (trail.untried.x >> 28u)));
}
