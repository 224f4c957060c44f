// Sums the impulses on the solids: before the solve those that are already known, with the wet area, and later those of a field of pressures.
// Also binds: blends, body_grid, cells, clock, flip, fluid, frame, friction, grid, guard, level, load_window, loads,
//   materials, plane_shapes, planes, poses, shapes, solve, stage, surface_boxes, surface_faces, surface_points,
//   surface_velocities, tile_counts, tile_keys, tile_links, tile_lists, tiling
#include "collision/rigid_impulse.wgsl"
#include "collision/wetting.wgsl"
#include "fluid/flip/wall_drag.wgsl"
#include "fluid/flip/wet_surface.wgsl"

const WANTED_ROLE = MEASURED;
const SUMS_LOADS = true;

var<volume> predicted: wide;
var<volume> field: r32float;

// The pressure is that of the cell's centre. The hydrostatic difference from there to the surface makes the buoyancy that
// of the solid's true volume. A box says exactly how much of the cell it covers, also at its edges.
fn buoyancy_beyond_centre(surface: WetSurface) -> vec3f {
  let plane = surface.plane;
  let fall = kick() * fluid.settled_gravity;
  if (!surface.is_alone || shape_at(plane.shape).kind != BOX || any(shape_at(plane.shape).half_size < vec3f(0.5 * flip.cell))) {
    return -plane.distance * dot(fall, plane.normal) * surface.area;
  }
  var contact = no_contact(0.0);
  contact.shape = plane.shape;
  let open = 0.5 * (wall_apertures(surface.gaps, -0.5) + wall_apertures(surface.gaps, 0.5));
  let shut = open - 0.5 * (surface.cell.low + surface.cell.high);
  let between_walls = saturate(surface.gaps.low + 0.5) * saturate(surface.gaps.high + 0.5);
  return -fall * (cover_of(contact, surface.centre, 0.5 * flip.cell).share * between_walls.x * between_walls.y * between_walls.z - shut);
}

// The reaction to the links of "fluid/flip/predict.wgsl". The coupled mass makes the drag on a body implicit.
fn drag_on(texel: vec3i, surface: WetSurface) -> Impulse {
  let velocity = bitcast<vec3f>(load_predicted(texel).xyz) - kick() * fluid.settled_gravity;
  if (friction.has_wall_law != 0u) {
    let drag = drag_by(texel, Wall(surface.plane.normal, surface.plane.distance, surface.plane.velocity), velocity, roughness_of(surface.plane.shape));
    let mass = density_at(texel) * drag.cells * length(surface.area) * f32(surface.cell.depth > 0.0);
    return Impulse(mass * drag.slip, mass);
  }
  var conductance = vec3f();
  for (var side = 0u; side < 2u * DIMENSIONS && fluid.no_slip != 0u && surface.is_nearest; side++) {
    conductance += wall_conductance(steps_to_plane(surface.plane, select(-1.0, 1.0, side % 2u == 1u) * vec3f(unit(side / 2u * AXIS_STEP))));
  }
  let inner = surface.plane.distance - 0.5 * surface.plane.normal * aspect() > vec3f();
  let masses = select(vec3f(), conductance, inner & (surface.cell.low > vec3f())) * blend_at(texel).viscosity * kick() / (flip.cell * flip.cell);
  return Impulse(masses * (velocity - surface.plane.velocity), max(masses.x, max(masses.y, masses.z)));
}

fn work_on_surface(texel: vec3i, surface: WetSurface) -> f32 {
  var impulse = Impulse(textureLoad(field, texel, 0).x * surface.area, 0.0);
  if (stage == PREDICT || stage == RELAX) {
    let drag = drag_on(texel, surface);
    impulse = Impulse(select(vec3f(), impulse.momentum, stage == RELAX) + drag.momentum + density_at(texel) * buoyancy_beyond_centre(surface), drag.coupled_mass);
    add_load(2u * surface.plane.shape + 1u, vec4f(0.0, 0.0, 0.0, length(surface.area) * f32(surface.cell.depth > 0.0)));
  }
  if (stage == FINISH && surface.cell.depth > 0.0 && blend_at(texel).granular < 0.5) {
    let arm = surface.arm + flip.cell * surface.plane.distance * surface.plane.normal;
    note_wetting(surface.plane.shape, arm, surface.area / (flip.particle_volume * flip.cell), textureLoad(field, texel, 0).x * flip.cell / kick(), fluid.settled_gravity);
  }
  apply_rigid_impulse(surface.plane.shape, surface.arm, impulse, 1.0 / flip.particle_volume);
  return 0.0;
}

fn finish_cell(texel: vec3i, sum: f32) {}
