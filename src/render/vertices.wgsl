// Appends the living among a run of slots as ParticleVertex; see "myriad/particle_vertices.hpp". Their system
// defines `particle_in`; see "system/shown_particle.wgsl".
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

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let slot = job.first_slot + first_item(group) + lane;
  let particle = particle_in(min(slot, job.end_slot - 1u));
  let wanted = slot < job.end_slot && particle.is_alive;
  let index = append_slot(lane, wanted);
  if (wanted) {
    vertices[index] = Vertex(metres_to(particle.place), job.pressure_scale * particle.value, particle.velocity, job.first_id + particle.number * job.id_step);
  }
}
