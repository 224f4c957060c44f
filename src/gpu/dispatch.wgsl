// Undoes the folding of a long dispatch into two dimensions. The lane is kept out of this struct so
// that its members stay uniform, and may decide whether a barrier is reached.
struct Group {
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) count: vec3u,
}

fn group_index(group: Group) -> u32 {
  return group.id.y * group.count.x + group.id.x;
}

fn first_item(group: Group) -> u32 {
  return group_index(group) * WORKGROUP_SIZE;
}

fn items_in_dispatch(group: Group) -> u32 {
  return group.count.x * group.count.y * WORKGROUP_SIZE;
}
