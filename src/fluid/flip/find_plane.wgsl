// Finds and stores the plane of a cell.
#include "fluid/flip/plane_format.wgsl"
#include "fluid/flip/sweep.wgsl"
#if CROWDED
#include "fluid/flip/gather_bodies.wgsl"
#end

var<table> fluid_loads;
var<volume, write> planes: rgba32uint;
var<volume, write> plane_shapes: r32uint;
#if DEFORMABLES
var<volume, write> contacts: rg32uint; // The nearest face, and two of its corners' weights
#end

const PORE_RANGE = 1.3; // Both cells of a face that a body cuts are nearer to it
const NO_LIST = 0xFFFFFFFFu;

#if CROWDED
fn is_gathered(shape: u32, middle: vec3i) -> bool {
  let gaps = max(abs(arm_from(shape, middle)) - 0.5 * vec3f(BLOCK - AXES) * flip.cell * aspect(), vec3f());
  return length(gaps * frame.axes) < shape_at(shape).radius + (PLANE_RANGE + 0.01) * flip.cell;
}
#end

// All lanes call this. It returns how many bodies it has gathered, or NO_LIST.
fn list_bodies_round(first_cell: vec3i, lane: u32, is_wanted: bool) -> u32 {
#if CROWDED
  let count = gather_bodies(lane, is_wanted, middle_of_block(first_cell), (length(0.5 * vec3f(BLOCK - AXES) * aspect()) + PLANE_RANGE + 0.01) * flip.cell);
  return select(NO_LIST, count, count <= MOST_LISTED);
#else
  return NO_LIST;
#end
}

// It is as if the body were about a fifth of a cell smaller, as far as the water that it must push aside goes.
fn porosity_of(shape: u32) -> f32 {
  return min(0.4 * flip.cell / length(select(shape_at(shape).half_size * frame.axes, shape_at(shape).half_size.xxx, shape_at(shape).kind == SPHERE)), 0.25);
}

// Whether the point was below the level of the water round the body; see "collision/wetting.wgsl".
fn is_soaked(shape: u32, point: vec3i) -> bool {
  let sums = load_floats(fluid_loads, 2u * frame.first_wall + shape);
  return sums.x + sums.y * dot(fluid.settled_gravity, arm_from(shape, point)) > 0.0;
}

fn note_solids(cell: vec3i, texel: vec3i, listed: u32) {
  let point = solid_point(place_in(cell, 0.5 + PLANE_NUDGE));
  var nearest = no_contact(PLANE_RANGE * flip.cell);
  // In a crowd hardly a cell is clear, and it would cost more to find those than it saves.
  var clearance = select(CLEAR_RANGE * flip.cell, 0.0, CROWDED);
  var plane = Plane(vec3f(), PLANE_RANGE, vec3f(), 0u, 0.0, 0.0, false, false);
  var near = shapes_but_bodies(frame.first_wall);
  if (listed == NO_LIST) {
    near = shapes_near(point, select(CLEAR_RANGE + BODY_SWEEP, PLANE_RANGE, CROWDED) * flip.cell, frame.first_wall);
  }
  var left = select(listed, 0u, listed == NO_LIST);
  loop {
    var shape: u32;
    if (next_shape(&near)) {
      shape = near.shape;
#if CROWDED
    } else if (left > 0u) {
      left--;
      shape = gathered[left];
#end
    } else {
      break;
    }
    let sweep = select(sweep_of(shape), 0.0, CROWDED);
    var contact = nearest_on_shape(shape, point, select(CLEAR_RANGE, PLANE_RANGE, CROWDED) * flip.cell + sweep);
    clearance = min(clearance, contact.distance - sweep);
    // Deeper in a mesh there are no particles, so the rays are spared.
    if (contact.distance >= PLANE_RANGE * flip.cell) {
      continue;
    }
    if (is_in_mesh(shape, point)) {
      contact = from_inside(contact);
    }
    if (contact.distance < nearest.distance || (contact.distance == nearest.distance && shape < nearest.shape)) {
      nearest = contact;
    }
    if (has_role(shape, POROUS) && contact.distance < PORE_RANGE * flip.cell) {
      plane.porosity = max(plane.porosity, porosity_of(shape));
      plane.is_soaked |= is_soaked(shape, point);
    }
  }
  plane.clearance = clearance / flip.cell;
  if (nearest.shape != NO_SHAPE) {
    plane.normal = nearest.normal * frame.axes;
    plane.distance = nearest.distance / flip.cell - dot(plane.normal, PLANE_NUDGE);
    plane.velocity = velocity_at_contact(nearest, point) * frame.axes;
    plane.shape = nearest.shape;
    plane.deforms = nearest.shape >= frame.bodies_end;
  }
  textureStore(planes, texel, pack_plane(plane));
  textureStore(plane_shapes, texel, vec4u(plane.shape));
#if DEFORMABLES
  textureStore(contacts, texel, vec4u(nearest.face, pack2x16unorm(nearest.weights.xy), 0u, 0u));
#end
}
