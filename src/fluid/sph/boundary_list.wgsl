// The particles of a chunk that touch a solid, in any order. `touched` has an item for each.
struct TouchList {
  count: atomic<u32>,
  facings: array<atomic<u32>, FACINGS>, // See "fluid/sph/boundary_facings.wgsl"
  particles: array<u32>,
}

var<storage, read_write> touch_list: TouchList;
