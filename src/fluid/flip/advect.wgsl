// Gives each particle the grid's change of velocity (Brackbill & Ruppel 1986), and moves it with the grid's velocity.
// Those that may meet a solid are left to "fluid/flip/collide.wgsl".
// Also binds: blends, chunk, clock, directory, flip, fluid, grid, materials, normal_changes, obstacles, payloads,
//   plane_shapes, planes, positions, reductions, shear_changes, states, tile_links, tiling
#include "fluid/flip/arrive.wgsl"
#include "fluid/flip/formats.wgsl"
#include "fluid/flip/time.wgsl"
#include "fluid/flip/weights.wgsl"
#include "gpu/dispatch.wgsl"
#include "myriad/random.wgsl"
#include "space/grid/lookup.wgsl"
#include "space/grid/octant.wgsl"
#if THICK
#include "fluid/flip/carry_stress.wgsl"
#include "fluid/flip/thicken.wgsl"
#end

var<uniform> guard: StepGuardView;
var<uniform> header: ListHeaderView;
var<volume> cells: rg32uint;
var<volume> faces_x: rg32uint;
var<volume> faces_y: rg32uint;
var<volume> faces_z: rg32uint;
var<volume> shown_pressure: r32float;
#if COLLIDERS
var<storage, read_write> deferred: array<vec4u>; // A shift, and a slot with its marks
var<storage, read_write> deferred_count: atomic<u32>;
#end
#if SPRAY_LOADS
var<storage, read_write> free_velocities: array<vec4f>; // Beside `deferred`: with no solid, and 1 for spray
#end

var<workgroup> extremes: array<atomic<u32>, 2>;

// What a particle has beyond the grid's velocity is turbulence that the grid cannot hold. It decays at a rate of
// EDDY_DECAY |v'| / h, as in a one-equation model of the subgrid scales (Yoshizawa 1986), so smooth flow loses nothing.
const EDDY_DECAY = 1.0;

// A flow that stretches the seeding lattice leaves sheets of particles with gaps between, which no smooth shift can fill.
// So a particle is also moved at random, by up to this many times its shift.
const SCATTER = 2.0;

// Keyed on the position, the least change of rounding would give every particle another scatter. But a compact
// particle may have no id.
fn scatter_key(position: vec4u) -> u32 {
  return select(random_key(position.w, clock.steps_taken), random_key(random_key(position.x, position.y), position.z), COMPACT);
}

// A compact particle holds up to 2, which is 400 times the pressure of the fastest water that is expected.
const MOST_COMPRESSION = select(1e9, 1.99, COMPACT);

fn node_at(texel: vec3i, axis: u32) -> vec3f {
  switch (axis) {
    case 0u: { return unpack_face(textureLoad(faces_x, texel, 0)); }
    case 1u: { return unpack_face(textureLoad(faces_y, texel, 0)); }
    case 2u: { return unpack_face(textureLoad(faces_z, texel, 0)); }
    default: { return textureLoad(shown_pressure, texel, 0).xxx; }
  }
}

// The mean of the nodes that a particle sees, or else `unseen`.
fn interpolate(octant: Octant, local: vec3i, within: vec3f, axis: u32, screens: u32, unseen: vec3f, density: f32) -> vec3f {
  let weights = weights_for(local, within, axis);
  var sum = vec4f();
#for corner CORNER_COUNT
  let node = weights.first + in_block(corner, 1u);
  var value = node_at(texel_among(octant, node), axis);
  var weight = weight_of(weights, in_block(corner, 1u));
#if SCREENS
  weight = select(weight, 0.0, is_screened(screens, node - local));
  // The nodes that are left may all lie to one side, so each pressure is carried hydrostatically to the particle.
  value += select(0.0, density * kick() * dot(fluid.settled_gravity, within - 0.5 - vec3f(node - local)), axis == 3u && value.x != 0.0);
#end
  sum += weight * vec4f(value, 1.0);
#end
#if SCREENS
  return select(unseen, sum.xyz / max(sum.w, 1e-3), sum.w > 1e-3);
#else
  return sum.xyz;
#end
}

fn advect(slot: u32) -> vec2u {
  let position = positions[slot];
  let payload = payloads[slot];
  let material = select(0u, material_of(payload.w), MATERIALS);
  let density = select(1.0, density_of(material), MATERIALS);
  let cells_per_metre = 1.0 / (flip.cell * aspect());
  var wanted = Move(payload.xyz * payload.w * cells_per_metre, payload.xyz);
  var compression = 0.0;
  var clearance = 0.0;
  var may_be_inside = false;
  var free_velocity = vec4f(payload.xyz, 1.0);
  if (slot < header.count) {
    let cell = grid_cell_of(position.xyz);
    let within = within_grid_cell(position.xyz);
    let tile = tile_of(find_tile(tile_over(cell), 0u), tile_over(cell), 0u);
    let local = cell - cell_in(tile, vec3i());
    let plane = plane_at(texel_in(tile.slot, local));
    var screens = 0u;
#if SCREENS
    if (plane.clearance < 3.0) {
      screens = screens_around(tile, local, within);
    }
#end
    let octant = octant_round(tile, local);
    let fall = kick() * fluid.gravity;
    var faces = mat3x3f();
#for kind DIMENSIONS
    const axis = kind * AXIS_STEP;
    faces[axis] = interpolate(octant, local, within, axis, screens, vec3f(payload[axis] + fall[axis], fall[axis], 0.0), density);
#end
    var read = transpose(faces); // The velocity, its change and the shift
    var eddy = payload.xyz + read[1] - read[0];
#if THICK
    let strain = carry_stress(slot, material, tile, local, within, screens);
    thicken(&read, &eddy, material, strain, unpack_cell(textureLoad(cells, texel_in(tile.slot, local), 0)).depth);
#end
    let scatter = SCATTER * length(read[2]) * unpack4x8snorm(scatter_key(position)).xyz;
    wanted = Move(read[0] * clock.step * cells_per_metre + read[2] + scatter, read[0] + eddy / (1.0 + EDDY_DECAY * length(eddy) * clock.step / flip.cell));
#if SHAPED_EMITTERS
    if (payload.w >= f32(DRIVEN)) {
      wanted = Move(payload.xyz * clock.step * cells_per_metre, payload.xyz);
    }
#end
    let pressure = interpolate(octant, local, within, 3u, screens, vec3f(), density).x;
    compression = clamp(pressure * flip.cell / (kick() * fluid.reference_speed * fluid.reference_speed), -MOST_COMPRESSION, MOST_COMPRESSION);
    clearance = plane.clearance - length((within - 0.5) * vec3f(AXES) * aspect());
    may_be_inside = height_over(plane, (within - 0.5) * aspect()) < -0.1;
#if SPRAY_LOADS
    let is_spray = pressure <= 0.0 && unpack_cell(textureLoad(cells, texel_in(tile.slot, local), 0)).depth <= 0.0;
    free_velocity = vec4f(payload.xyz + fall, f32(is_spray));
    clearance -= select(0.0, SPRAY_RANGE, is_spray);
#end
  }
#if THICK
  if (slot >= header.count) {
    states[slot] = vec4u();
  }
#end
#if MATERIALS
  compression = with_material(compression, material);
#end
#if COLLIDERS
  if (length(wanted.shift * aspect()) + 0.3 > clearance) {
    payloads[slot] = vec4f(wanted.velocity, compression);
    let item = atomicAdd(&deferred_count, 1u);
    deferred[item] = vec4u(bitcast<vec3u>(wanted.shift), slot | select(0u, MAY_BE_INSIDE, may_be_inside) | select(0u, IS_NEWBORN, slot >= header.count));
#if SPRAY_LOADS
    free_velocities[item] = free_velocity;
#end
    return vec2u();
  }
#end
  return arrive(slot, position, wanted, compression);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(group: Group, @builtin(local_invocation_index) lane: u32) {
  let count = header.count + header.ghosts;
  if (guard.open == 0u || first_item(group) >= count) {
    return;
  }
  if (lane < 2u) {
    atomicStore(&extremes[lane], 0u);
  }
  workgroupBarrier(); // The extremes are zero before anyone raises them.
  if (first_item(group) + lane < count) {
    let own = advect(first_item(group) + lane);
    atomicMax(&extremes[0], own.x);
    atomicMax(&extremes[1], own.y);
  }
  workgroupBarrier(); // They are complete.
  if (lane == 0u) {
    report_extremes(vec2u(atomicLoad(&extremes[0]), atomicLoad(&extremes[1])));
  }
}
