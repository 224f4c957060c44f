#include "gpu/table.wgsl"

var<table> poses;

fn pose_in(table: Table, shape: u32) -> Pose {
  let row = POSE_ROWS * shape;
  return Pose(load_ints(table, row).xyz, load_floats(table, row + 1u), load_floats(table, row + 2u).xyz, load_floats(table, row + 3u).xyz,
              load_floats(table, row + 4u), load_words(table, row + 2u).w);
}

fn pose_at(shape: u32) -> Pose {
  return pose_in(poses, shape);
}

fn is_present(shape: u32) -> bool {
  return pose_at(shape).presence == PRESENT;
}

fn is_absent(shape: u32) -> bool {
  return shape != NO_SHAPE && pose_at(shape).presence == ABSENT;
}
