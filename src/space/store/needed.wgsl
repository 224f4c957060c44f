// Which of a page's particles a chunk needs. The includer binds the page's `words`.
#include "space/store/stored.wgsl"

fn load(at: u32) -> Stored {
  var stored = Stored(vec4u(words[at], words[at + 1u], words[at + 2u], words[at + 3u]), vec4u());
#if HAS_IDS
  stored.second.x = words[at + 4u];
#end
#if COMPACT
#else
  stored.second = vec4u(stored.second.x, words[at + 5u], words[at + 6u], words[at + 7u]);
#end
  return stored;
}

// Of the cells from `low` up to `high`. It is widened by as far as the particle may move before the chunk is sorted.
fn is_in_halo(place: Place, velocity: vec3f, low: vec3i, high: vec3i, depth: f32, cells_per_speed: f32) -> bool {
  let outside = max(vec3f(low - place.cell) - place.within, vec3f(place.cell - high) + place.within);
  return depth > 0.0 && all(outside < vec3f(depth + cells_per_speed * length(velocity)));
}
