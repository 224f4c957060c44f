// Bodies that touch or are joined form an island, found by union and find without locks (Jaiganesh & Burtscher 2018). Its
// root is its least body, whatever the order of the unions. The includer binds `graph`.

fn root_of(shape: u32) -> u32 {
  var node = shape;
  var parent = atomicLoad(&graph[node].parent);
  while (parent != node) {
    let next = atomicLoad(&graph[parent].parent);
    if (next != parent) {
      atomicMin(&graph[node].parent, next);
    }
    node = parent;
    parent = next;
  }
  return node;
}

fn unite(one: u32, other: u32) {
  var ends = vec2u(one, other);
  while (ends.x != ends.y) {
    let roots = vec2u(root_of(ends.x), root_of(ends.y));
    let high = max(roots.x, roots.y);
    let low = min(roots.x, roots.y);
    // If another lane has given it a parent meanwhile, that one is still to be joined.
    let before = atomicMin(&graph[high].parent, low);
    ends = vec2u(select(before, low, before == high), low);
  }
}
