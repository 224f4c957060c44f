// From "take_slots.wgsl" and "force_walls.wgsl" to "force.wgsl".
struct Handover {
  wall_acceleration: vec3f,
  slot: u32,
}
