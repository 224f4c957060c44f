// The force of each tether on its proxy's cell, and then those of each cell on its eight nodes.
//
// A cell is of the stable neo-Hookean material of Smith, de Goes and Kim (2018), which survives inversion. It is
// sampled at the middle alone, so volume does not lock. Its other modes have the energy of pure bending.
// Also binds: cells, counts, frame, materials, points, schedule, tethers, time_step, velocities
#include "deformable/lattice.wgsl"

var<table, write> element_forces;

fn write_tether_force(proxy: u32) {
  let anchor = load_words(tethers, 2u * proxy);
  let modes = modes_of(anchor.w, point_of(counts.cloth_end + proxy));
  let stiffness = load_floats(tethers, 2u * proxy + 1u).w;
  store_floats(element_forces, proxy, vec4f(-stiffness * point_in_cell(modes, bitcast<vec3f>(anchor.xyz)), 0.0));
}

fn write_cell_forces(cell: u32, first_row: u32) {
  let about = load_words(cells, 3u * cell + 2u);
  let material = materials[about.y];
  let modes = modes_of(cell, point_of(load_words(cells, 3u * cell).x));
  let scale = 2.0 / material.cell_size;
  let f = mat3x3f(modes.slopes[0] * scale.x, modes.slopes[1] * scale.y, modes.slopes[2] * scale.z);
  let cofactor = mat3x3f(cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1]));
  let areas = dot(cofactor[0], cofactor[0]) + dot(cofactor[1], cofactor[1]) + dot(cofactor[2], cofactor[2]);
  // A flattened cell would be stiffer than its nodes' bounds allow.
  let bulk = material.bulk_modulus * min(1.0, f32(WIDEST_COFACTOR) / max(areas, 1.0));
  let stress = material.shear_modulus * (f - cofactor) + bulk * (dot(f[0], cofactor[0]) - 1.0) * cofactor;

  let eighth = -0.125 * bitcast<f32>(about.x) * material.cell_size.x * material.cell_size.y * material.cell_size.z;
  let bending = material.youngs_modulus / 3.0 * min(scale.yzx, scale.zxy) * min(scale.yzx, scale.zxy);
  let saddle = (bending.x + bending.y + bending.z) / 3.0 * modes.saddle;
  for (var corner = 0u; corner < 8u; corner++) {
    let at = 2.0 * vec3f((vec3u(corner) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) - 1.0;
    let force = stress * (scale * at) + modes.twists * (bending * at.yzx * at.zxy) + saddle * (at.x * at.y * at.z);
    store_floats(element_forces, first_row + corner, vec4f(eighth * force, 0.0));
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let item = first_item(group) + lane;
  let proxies = counts.surface_end - counts.cloth_end;
  if (time_step.dt == 0.0 || item >= proxies + counts.cells) {
    return;
  }
  if (item < proxies) {
    write_tether_force(item);
  } else {
    write_cell_forces(item - proxies, proxies + 8u * (item - proxies));
  }
}
