// Particles as the eye sees them.
#include "render/projection.wgsl"

var<uniform> cloud: Cloud;
var<uniform> strip: Strip;

struct Grain {
  place: Place,
  shade: f32,
  is_alive: bool,
}

#if PLAIN
#include "particles/record.wgsl"
var<storage, read> records: array<Record>;

fn grain_in(slot: u32) -> Grain {
  let record = records[min(slot, arrayLength(&records) - 1u)];
  let mote = decode(record);
  let within = (vec3f(mote.quanta & vec3i(i32(QUANTA_PER_CELL) - 1)) + mote.fraction) / QUANTA_PER_CELL;
  return Grain(Place(mote.quanta >> vec3u(QUANTUM_BITS), within),
               cloud.per_speed * length(mote.velocity) + cloud.per_other * f32(slot), slot < cloud.slots && !is_dead(record));
}
#else
#include "space/store/chunk.wgsl"
var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;

fn grain_in(slot: u32) -> Grain {
  if (slot >= header.count) {
    return Grain();
  }
  let position = positions[slot];
  let payload = payloads[slot];
  var place = place_of(position.xyz);
  place.cell += cloud.period * (vec3i(place.cell < vec3i()) - vec3i(place.cell >= cloud.period));
  return Grain(place, cloud.per_speed * length(payload.xyz) + cloud.per_other * payload.w, position.w != DEAD_ID);
}
#end

struct Disc {
  centre: vec2f, // Pixels
  radius: f32,   // Pixels; 0 if there is nothing to draw
  depth: f32,
  shade: u32,
}

fn disc_in(slot: u32) -> Disc {
  let grain = grain_in(slot);
  let cells = vec3f(grain.place.cell - cloud.anchor.cell) + (grain.place.within - cloud.anchor.within);
  let seen = project(projection, cells * cloud.cell_size);
  if (!grain.is_alive || seen.z < projection.near + 2.0 * cloud.radius || seen.z > projection.far) {
    return Disc();
  }
  return Disc(seen.xy, cloud.radius * scale_at(projection, seen.z), seen.z, u32(255.0 * saturate(cloud.shade + grain.shade) + 0.5));
}

// The corners of the part of the strip that a disc may cover.
fn bounds_of(disc: Disc) -> vec4f {
  return vec4f(max(disc.centre - disc.radius, vec2f(0.0, f32(strip.first_row))),
               min(disc.centre + disc.radius, vec2f(projection.size.x, f32(strip.end_row))));
}
