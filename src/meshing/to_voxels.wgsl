// Sums the field of drops and thin sheets. A particle adds only to voxels on its own side of a solid, so the field also
// tells where liquid may be at all.
// Also binds: block, body_grid, frame, lattice, nodes, poses, run, shapes, slots, surface_boxes, surface_faces,
//   surface_points, surface_velocities
#include "meshing/bulk.wgsl"
#include "meshing/detail.wgsl"
#include "meshing/particle.wgsl"
#include "meshing/slots.wgsl"
#if HAS_SOLIDS
#include "meshing/solids.wgsl"
#end

var<storage, read_write> voxels: array<atomic<u32>>;

// In spacings. Marching cubes cut corners off a ball, by about as much as this adds to that of one particle's volume.
fn radius_of_drop() -> f32 {
  const OWN = 0.6204;
  let voxel = f32(VOXEL) / lattice.spacing;
  return sqrt(OWN * OWN + 0.45 * voxel * voxel);
}

fn has_voxels_between(first: vec3i, last: vec3i) -> bool {
  let first_tile = max(first >> vec3u(3u), block.first_tile);
  let size = max(min((last >> vec3u(3u)) + 1, block.first_tile + block.tiles) - first_tile, vec3i());
  var least = AIR_TILE;
  for (var each = 0u; each < u32(size.x * size.y * size.z); each++) {
    least = min(least, slot_of_tile(first_tile + place_within(each, size)));
  }
  return least < LIQUID_TILE;
}

// A plane in each column, which is negative behind the surface. Lengths are in spacings from the point.
fn solids_around(point: vec3i, radius: f32) -> mat3x4f {
  var planes = array<vec4f, 3>();
#if HAS_SOLIDS
  let spacing = lattice.spacing * lattice.metres;
  var contacts = Contacts();
  find_contacts(&contacts, among_solids(point), radius * spacing, ANY_SOLID, NO_SHAPE, 3u);
  for (var index = 0u; index < contacts.count; index++) {
    planes[index] = vec4f(contacts.items[index].normal, contacts.items[index].distance / spacing);
  }
#end
  return mat3x4f(planes[0], planes[1], planes[2]);
}

// Whether the end of an arm is on the particle's side of each surface, even if that curves towards it as a bowl does.
fn is_before(planes: mat3x4f, arm: vec3f) -> bool {
  const BOWL_RADIUS = 4.0;
  let along = vec4f(arm, 0.0) * planes;
  let is_plane = vec3f(length(planes[0].xyz), length(planes[1].xyz), length(planes[2].xyz));
  return all(vec4f(arm, 1.0) * planes >= is_plane * (dot(arm, arm) - along * along) / (2.0 * BOWL_RADIUS));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let parcel = parcel_of(first_item(group) + lane);
  if (!(has_voxels_between((parcel.point - lattice.reach) / VOXEL, (parcel.point + lattice.reach) / VOXEL) && parcel.is_alive)) {
    return;
  }
  // All that a particle reaches from deep in the bulk is liquid without it.
  let density = density_near(parcel.point);
  if (density.x - 2.0 * density.y > 0.9) {
    return;
  }
  // The kernel is as wide as it can be without making a sheet of this thickness look thicker. A lone particle's has no
  // others' tails to stand on, so it is raised until the drop has that particle's volume.
  let most_radius = f32(lattice.reach) / lattice.spacing;
  let blur = DEVIATION * f32(lattice.cell) / lattice.spacing * sqrt(2.0 * 3.14159265);
  let thickness = (density.x + density.y) * blur; // It is high for a particle that floats on deep water
  let drop = radius_of_drop();
  let least_radius = min(2.0 * drop, most_radius);
  let radius = clamp(2.0 * thickness, least_radius, most_radius);
  let loneliness = saturate((1.0 - thickness) / (1.0 - 1.0 / (blur * blur)));
  let gain = mix(1.0, DETAIL_LEVEL / poly6(drop * drop, least_radius), loneliness * loneliness);
  let planes = solids_around(parcel.point, radius);

  let reach = min(i32(radius * lattice.spacing), lattice.reach);
  let first = (parcel.point - reach + VOXEL / 2) / VOXEL;
  let last = (parcel.point + reach - VOXEL / 2) / VOXEL;
  for (var z = first.z; z <= last.z; z++) {
    for (var y = first.y; y <= last.y; y++) {
      var slot = slot_of(vec3i(first.x, y, z));
      for (var voxel = vec3i(first.x, y, z); voxel.x <= last.x; voxel.x++) {
        if ((voxel.x & 7) == 0) {
          slot = slot_of(voxel);
        }
        let arm = vec3f(point_of_voxel(voxel) - parcel.point) / lattice.spacing;
        let units = u32(DETAIL_UNITS * gain * poly6(dot(arm, arm), radius));
        if (units != 0u && slot < LIQUID_TILE && is_before(planes, arm)) {
          atomicAdd(&voxels[512u * slot + index_of_voxel(voxel)], units);
        }
      }
    }
  }
}
