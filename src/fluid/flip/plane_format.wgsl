// The surface of the collider or body that is nearest to a cell's centre, as a plane.

const PLANE_RANGE = 1.8; // Farther than this a cell has no plane; its tent function reaches sqrt(3)
const CLEAR_RANGE = 5.0;

// Surfaces often pass right through the cells' centres, which would then lie on neither side, so they are asked from here.
const PLANE_NUDGE = vec3f(0.0011, 0.0017, 0.0023);

// These mark the slot of a particle that lies behind its cell's plane, and of one that has just been born.
const MAY_BE_INSIDE = 1u << 31u;
const IS_NEWBORN = 1u << 30u;
const SLOT_MASK = IS_NEWBORN - 1u;

struct Plane {
  normal: vec3f,   // Out of the solid; 0 if there is none
  distance: f32,   // Of the centre; negative inside
  velocity: vec3f,
  shape: u32,
  clearance: f32,  // No solid comes nearer to the centre in this step; at most CLEAR_RANGE
  porosity: f32,   // Above 0 in and near a small body; see "fluid/flip/pores.wgsl"
  is_soaked: bool, // Whether those pores are under water
  deforms: bool,   // Whether it is of the cloths and soft bodies
}

fn exists(plane: Plane) -> bool {
  return any(plane.normal != vec3f());
}

fn are_alike(one: Plane, other: Plane) -> bool {
  return dot(one.normal, other.normal) > 0.5;
}

// Of a point at an offset from the centre.
fn height_over(plane: Plane, offset: vec3f) -> f32 {
  return plane.distance + dot(plane.normal, offset);
}

// Whether a cell of this depth has a pressure although it is not liquid.
fn is_pore(depth: f32, plane: Plane) -> bool {
  return plane.porosity > 0.0 && (depth == 0.0 || (depth < 0.0 && plane.distance < 0.0));
}

// Without its shape.
fn pack_plane(plane: Plane) -> vec4u {
  let nearness = u32(clamp(ceil(8.0 * (CLEAR_RANGE - plane.clearance)), 0.0, 63.0));
  return vec4u(pack2x16snorm(plane.normal.xy), pack2x16snorm(vec2f(plane.normal.z, 0.25 * (plane.distance - PLANE_RANGE))),
               pack2x16float(plane.velocity.xy), pack2x16float(vec2f(plane.velocity.z, 0.0)) | (u32(plane.is_soaked) << 23u) | (u32(plane.deforms) << 24u) | (u32(round(255.0 * plane.porosity)) << 16u) | (nearness << 26u));
}

fn unpack_plane(words: vec4u, shape: u32) -> Plane {
  let second = unpack2x16snorm(words.y);
  return Plane(vec3f(unpack2x16snorm(words.x), second.x), PLANE_RANGE + 4.0 * second.y,
               vec3f(unpack2x16float(words.z), unpack2x16float(words.w & 0xFFFFu).x), shape,
               CLEAR_RANGE - 0.125 * f32(words.w >> 26u), f32((words.w >> 16u) & 127u) / 255.0, (words.w & (1u << 23u)) != 0u, (words.w & (1u << 24u)) != 0u);
}
