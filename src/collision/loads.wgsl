// Sums of what pushes on the solids, in fixed point so that the order does not matter. A row has four numbers,
// each of 32 whole and 32 fractional bits. `loads` is a window on the rows, which starts at row load_window.x.
//
// Shape f has rows 2f and 2f + 1: an impulse with a coupled mass, and an angular impulse with a coupled inertia.
// From 2 frame.first_wall on, each has one more for "collision/wetting.wgsl". From 3 frame.first_wall on, what deforms
// has a row for each of its points: an impulse with a coupled mass. Last come the rows of "rigid/rope_node.wgsl".
// The fluid's loads count in masses of its particles, and contacts' loads in masses of the body that they push.
//
// Water is too stiff for a step of a light solid of mass M. The coupled mass C is that of the water which must move
// with the solid for the step to be stable. The solid takes on the added mass A = max(C - M, 0), and steps as
//   (M + A) dv = impulse + p,   p = A dv,   lag = dv A / C,
// where p is the momentum that the added mass took up. In the next step each particle gains the lag for its share
// of the coupled mass, and the solid gets the opposite impulse. The momentum of water, solids and added masses is
// thus kept exactly, whichever particles come and go. Given back at once, the lag would double the stiffness of the
// SPH's fastest ringing, so there a body gets back only a share of p in each step.
var<storage, read_write> loads: array<array<atomic<u32>, 8>>;
var<uniform> load_window: vec4u;

fn has_load(row: u32) -> bool {
  return row - load_window.x < arrayLength(&loads);
}

fn negated(number: vec2u) -> vec2u {
  return vec2u(0u - number.x, ~number.y + u32(number.x == 0u));
}

// Does nothing for a row outside the window.
fn add_load(row: u32, values: vec4f) {
  if (!has_load(row)) {
    return;
  }
  for (var term = 0; term < 4; term++) {
    let size = abs(values[term]);
    let magnitude = vec2u(u32(fract(size) * 0x1p32f), u32(size));
    let number = select(magnitude, negated(magnitude), values[term] < 0.0);
    var high = number.y;
    if (number.x != 0u) {
      high += u32(atomicAdd(&loads[row - load_window.x][2 * term], number.x) + number.x < number.x);
    }
    if (high != 0u) {
      atomicAdd(&loads[row - load_window.x][2 * term + 1], high);
    }
  }
}

fn load_of(row: u32) -> vec4f {
  var values = array<f32, 4>();
  for (var term = 0; term < 4; term++) {
    let number = vec2u(atomicLoad(&loads[row - load_window.x][2 * term]), atomicLoad(&loads[row - load_window.x][2 * term + 1]));
    let negative = number.y >= 0x80000000u;
    let magnitude = vec2f(select(number, negated(number), negative));
    values[term] = select(1.0, -1.0, negative) * (magnitude.y + magnitude.x * 0x1p-32f);
  }
  return vec4f(values[0], values[1], values[2], values[3]);
}

// Reads a row and clears it.
fn take_load(row: u32) -> vec4f {
  let values = load_of(row);
  for (var word = 0; word < 8; word++) {
    atomicStore(&loads[row - load_window.x][word], 0u);
  }
  return values;
}
