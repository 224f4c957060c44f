#include "gpu/table.wgsl"

var<table> poses;

fn pose_in(table: Table, shape: u32) -> Pose {
  let row = POSE_ROWS * shape;
  return Pose(load_ints(table, row).xyz, load_floats(table, row + 1u), load_floats(table, row + 2u).xyz, load_floats(table, row + 3u).xyz,
              load_floats(table, row + 4u));
}

fn pose_at(shape: u32) -> Pose {
  return pose_in(poses, shape);
}
