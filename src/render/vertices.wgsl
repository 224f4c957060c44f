// Appends the living among a run of slots as ParticleVertex; see "myriad/particle_vertices.hpp".
#include "compute/append.wgsl"
#include "gpu/dispatch.wgsl"

struct Vertex {
  position: vec3f,
  pressure: f32,
  velocity: vec3f,
  id: u32,
}

var<uniform> job: VertexJob;
var<storage, read_write> vertices: array<Vertex>;
var<storage, read_write> arguments: array<atomic<u32>, 4>;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&arguments[1], count);
}

// What has strayed over a periodic side is shown at the other.
fn metres_to(place: Place) -> vec3f {
  let cell = place.cell + job.period * (vec3i(place.cell < vec3i()) - vec3i(place.cell >= job.period));
  return (vec3f(cell - job.origin.cell) + (place.within - job.origin.within)) * job.cell_size;
}

#if PLAIN
#include "particles/record.wgsl"

var<storage, read> records: array<Record>;

fn is_alive(slot: u32) -> bool {
  return !is_dead(records[slot]);
}

fn vertex_of(slot: u32) -> Vertex {
  let mote = decode(records[slot]);
  let within = (vec3f(mote.quanta & vec3i(i32(QUANTA_PER_CELL) - 1)) + mote.fraction) / QUANTA_PER_CELL;
  return Vertex(metres_to(Place(mote.quanta >> vec3u(QUANTUM_BITS), within)), 0.0, mote.velocity, job.first_id + slot * job.id_step);
}
#else
#include "space/store/chunk.wgsl"

var<uniform> header: ListHeaderView;
var<storage, read> positions: array<vec4u>;
var<storage, read> payloads: array<vec4f>;

fn is_alive(slot: u32) -> bool {
  return slot < header.count && positions[slot].w != DEAD_ID;
}

fn vertex_of(slot: u32) -> Vertex {
  return Vertex(metres_to(place_of(positions[slot].xyz)), job.unit_pressure * payloads[slot].w, payloads[slot].xyz, positions[slot].w);
}
#end

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = job.first_slot + first_item(group) + lane;
  let wanted = slot < job.end_slot && is_alive(min(slot, job.end_slot - 1u));
  let index = append_slot(lane, wanted);
  if (wanted) {
    vertices[index] = vertex_of(slot);
  }
}
