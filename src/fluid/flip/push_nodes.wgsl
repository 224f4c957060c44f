// Sums the impulses of a field of pressures on the nodes, with the mass of a layer of water one cell thick.
// Also binds: cells, contacts, flip, fluid, frame, grid, guard, level, load_window, loads, planes, poses, shapes,
//   solve, stage, surface_boxes, surface_faces, surface_points, surface_velocities, tile_counts, tile_keys, tile_links,
//   tile_lists, tiling
#include "collision/loads.wgsl"
#include "fluid/flip/wet_nodes.wgsl"

var<volume> field: r32float;

fn work_on_surface(texel: vec3i, surface: WetSurface) {
  let contact = contact_in(texel);
  let pressure = select(textureLoad(field, texel, 0).x, 0.0, stage == PREDICT);
  let load = vec4f(pressure * surface.area, length(surface.area)) / flip.particle_volume;
  let rows = load_words(surface_faces, contact.face);
  for (var corner = 0; corner < 3; corner++) {
    add_load(2u * frame.first_wall + rows[corner], contact.weights[corner] * load);
  }
}
