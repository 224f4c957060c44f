// The bending moments on each face's edges. They are constant over a bending step, so their viscous part must
// at least make up for the delay.
// Also binds: counts, faces, frame, hinges, materials, points, schedule, tears, time_step, velocities
#include "deformable/hinges.wgsl"
#include "deformable/tears.wgsl"

var<table, write> moments;

const TAU = 6.2831853;
// In bending steps.
const LOOKAHEAD = 0.75;
// The share of their speed that the shortest waves lose in a bending step, at least, or in a millisecond if that is longer.
const SHORT_WAVE_LOSS = 0.3;
const MILLISECOND = 1e-3;

// Positive where the wing is lifted along the normal. Both are counted from the edge's start.
fn angle_at(normal: vec3f, edge: vec3f, wing: vec3f) -> f32 {
  let other = cross(wing, edge);
  let sine = dot(normal, wing) * length(edge);
  let cosine = dot(normal, other);
  return select(atan2(sine, cosine), 0.0, sine == 0.0 || cosine == 0.0) + select(0.0, sign(sine) * TAU / 4.0, cosine == 0.0);
}

// Counted from the face's first vertex.
fn angles_of(b: vec3f, c: vec3f, wings: mat3x3f) -> vec3f {
  let normal = cross(b, c);
  return vec3f(angle_at(normal, c - b, wings[0] - b), angle_at(normal, -c, wings[1] - c), angle_at(normal, b, wings[2]));
}

fn wrapped(angles: vec3f) -> vec3f {
  return angles - TAU * round(angles / TAU);
}

// 1 for each edge that has no torn face.
fn whole_hinges(face: u32, first_row: u32, material: u32) -> vec3f {
  if (materials[material].tear_strain == 0.0) {
    return vec3f(1.0);
  }
  let others = vec3u(4 * i32(face) + load_ints(hinges, first_row + NEIGHBOURS).xyz) / 4u;
  return f32(!is_torn(material, face)) * vec3f(!vec3(is_torn(material, others.x), is_torn(material, others.y), is_torn(material, others.z)));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let face = first_item(group) + lane;
  if (time_step.dt == 0.0 || face >= counts.faces) {
    return;
  }
  let own = load_words(faces, face);
  let beyond = load_words(hinges, own.w + WINGS);
  let wing = beyond.xyz + own.x;
  let origin = point_of(own.x);
  let b = metres_between(origin, point_of(own.y));
  let c = metres_between(origin, point_of(own.z));
  let wings = mat3x3f(metres_between(origin, point_of(wing.x)), metres_between(origin, point_of(wing.y)), metres_between(origin, point_of(wing.z)));
  let angles = angles_of(b, c, wings);

  let ahead = LOOKAHEAD * schedule.bending_step;
  let base = velocity_of(own.x);
  let drifts = mat3x3f(velocity_of(wing.x) - base, velocity_of(wing.y) - base, velocity_of(wing.z) - base);
  let later = angles_of(b + ahead * (velocity_of(own.y) - base), c + ahead * (velocity_of(own.z) - base), wings + ahead * drifts);

  let diagonal = load_floats(hinges, own.w + DIAGONAL);
  let coupling = load_floats(hinges, own.w + COUPLING).xyz;
  let stiffness = materials[beyond.w].bend_stiffness;
  let resistance = max(stiffness, SHORT_WAVE_LOSS * diagonal.w / (max(schedule.bending_step, MILLISECOND) * ahead));
  let whole = whole_hinges(face, own.w, beyond.w);
  let load = whole * (stiffness * wrapped(angles - load_floats(hinges, own.w + REST_ANGLES).xyz) + resistance * wrapped(later - angles));
  store_floats(moments, face, vec4f(whole * (diagonal.xyz * load + coupling.zxy * load.yzx + coupling.yzx * load.zxy), 0.0));
}
