// In a substep, a node's four words of the inbox are sums over its contacts, in fixed point so that their order does not matter.

const KICK_UNITS = 0x1p20f; // In 1 m/s
const SHARE_UNITS = 32.0;   // In a weight of 1

// Shares of its thickness by which a contact may have yielded: it is loaded, crushed, or about to be passed.
const YIELDS = vec3f(0.1, 0.4, 0.75);
const YIELD_BITS = vec3u(1u << 11u, 1u << 18u, 1u << 25u);

struct Pressed {
  kick: vec3f,        // The impulse, times the inverse of the mass that the node has for one contact
  sharers: f32,       // The sum of its weights in the contacts that are closing
  yields: vec3<bool>, // Whether any of them is past each of YIELDS
}

fn words_of(pressed: Pressed) -> vec4i {
  let tally = u32(ceil(SHARE_UNITS * pressed.sharers)) + dot(vec3u(pressed.yields), YIELD_BITS);
  return vec4i(vec3i(round(KICK_UNITS * clamp(pressed.kick, vec3f(-64.0), vec3f(64.0)))), i32(tally));
}

fn pressed_in(words: vec4i) -> Pressed {
  let tally = u32(words.w);
  return Pressed(vec3f(words.xyz) / KICK_UNITS, f32(tally % YIELD_BITS.x) / SHARE_UNITS, vec3u(tally) >= YIELD_BITS);
}
