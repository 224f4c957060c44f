// Reports an access that misses the window but not the array, since its result would depend on the size of a binding.
// The names of "gpu/table.wgsl" stay out of a user's kernel, so this takes row 2 n as the texel (n, 0).
var<table> myriad_arrays; // In row 2 n, the size of argument n in two words, and the number of its fault
var<table, bare write> myriad_fault;

fn myriad_miss(argument: u32, i: u32) {
  let facts = textureLoad(myriad_arrays, vec2u(argument, 0u), 0, 0);
  let offset = i - myriad_window.first;
  // An index has only its low word, so in a longer array it means the nearest item that has it.
  let carry = select(-i32(i > myriad_window.first), i32(i < myriad_window.first), i32(offset) >= 0);
  let high = select(myriad_window.first_high + u32(carry), 0u, facts.y == 0u);
  let is_in_array = high < facts.y || (high == facts.y && i < facts.x);
  // Spare lanes may ask for their own items, and others for those too.
  let is_spare = i == myriad_own_index || (MYRIAD_LINEAR && offset < myriad_window.groups * WORKGROUP_SIZE);
  if (is_in_array && !is_spare) {
    textureStore(myriad_fault, vec2u(), 0, vec4u(facts.z, i, 0u, 0u));
  }
}
