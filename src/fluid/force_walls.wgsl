// Gives each particle in the chunk's own cells a slot in it, and sums the acceleration from the images
// behind the walls, by the equation of "force.wgsl".
#include "compute/append.wgsl"
#include "fluid/mirrors.wgsl"
#include "fluid/pairs.wgsl"

var<storage, read> compressed: array<vec4f>;
var<storage, read_write> handovers: array<Handover>;
var<storage, read_write> header: ListHeader;
var<storage, read_write> positions: array<vec4u>;

var<private> own: vec4f;
var<private> other: vec4f;
var<private> sum: vec3f;

fn reserve(count: u32) -> u32 {
  return atomicAdd(&header.count, count);
}

fn visit_image(image: Image) {
  // Water under tension lets go of an overhang, or it would hang from ceilings.
  if (image.overhangs && own.w + other.w < 0.0) {
    return;
  }
  let shear = own.xyz - image.velocity;
  let parting = select(image.parting, dot(image.arm, shear), fluid.no_slip != 0u);
  let damping = 0.5 * fluid.artificial_viscosity / fluid.sound_speed * min(parting, 0.0) / (image.distance * image.distance + SOFTENING);
  let push = fluid.sound_speed * fluid.sound_speed * fluid.reach * (own.w + other.w + image.compression - damping);
  sum += falloff(image.distance) * (push * image.arm - 2.0 * fluid.viscosity * shear);
}

fn visit(index: u32) {
  let r = units_from_neighbour(index) / UNITS_PER_CELL;
  other = compressed[index];
  visit_images(r, detour_between(screens, place, r, own.xyz, other.xyz, 0.0), own.xyz, other.xyz, 0.0);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let index = first_item(group) + lane;
  let owned = take_particle(index, 0);
  let slot = append_slot(lane, owned);
  if (!owned) {
    return;
  }
  sum = vec3f();
  find_mirrors(place);
  for (mirror = 0u; mirror < mirror_count; mirror++) {
    own = compressed[index];
    visit_neighbours_near(position.xyz, own_image(position.xyz));
  }
  positions[slot] = position;
  handovers[index] = Handover(fluid.gradient_scale * sum, slot);
}
