// A box fits a slanted surface badly, so each node of a mesh's BVH also has two parallel planes that its faces
// lie between. They are packed in the fourth words of the box's corners. Lengths are in units.

struct Slab {
  centre: vec3i,
  half: vec3f,    // Of the box's sides
  normal: vec3f,
  heights: vec2f, // The least and the greatest, from the centre along the normal
}

// The point of an octahedron's upper half that lies in its direction, or in the opposite one.
fn packed_normal(normal: vec3f) -> i32 {
  return bitcast<i32>(pack2x16snorm(select(normal.xy, -normal.xy, normal.z < 0.0) / max(dot(abs(normal), vec3f(1.0)), 1e-30)));
}

fn slab_of(low: vec4i, high: vec4i) -> Slab {
  let half = 0.5 * vec3f(high.xyz - low.xyz) + 1.0;
  let across = unpack2x16snorm(bitcast<u32>(low.w));
  return Slab((low.xyz + high.xyz) >> vec3u(1u), half, normalize(vec3f(across, 1.0 - abs(across.x) - abs(across.y))),
              unpack2x16snorm(bitcast<u32>(high.w)) * (half.x + half.y + half.z));
}

// Rounded outwards.
fn packed_heights(slab: Slab, heights: vec2f) -> i32 {
  return bitcast<i32>(pack2x16snorm(heights / (slab.half.x + slab.half.y + slab.half.z) + vec2f(-1.0, 1.0) / 32767.0));
}

// No face reaches farther than this from the centre along a direction.
fn extent_along(slab: Slab, direction: vec3f) -> f32 {
  let rise = dot(direction, slab.normal);
  let between_planes = rise * select(slab.heights.x, slab.heights.y, rise > 0.0) + dot(abs(direction - rise * slab.normal), slab.half);
  return min(dot(abs(direction), slab.half), between_planes);
}

// No face is nearer than its root to the point at `arm` from the centre.
fn squared_gap_to_slab(slab: Slab, arm: vec3f) -> f32 {
  let height = dot(arm, slab.normal);
  let above = max(max(slab.heights.x - height, height - slab.heights.y), 0.0);
  let aside = arm - height * slab.normal;
  let beyond = max(dot(aside, aside) - dot(abs(aside), slab.half), 0.0) * inverseSqrt(dot(aside, aside) + 1.0);
  return above * above + beyond * beyond;
}
