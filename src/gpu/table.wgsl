// The rows of a Table; see table.hpp. `var<table> name;` binds one to read, and `var<table, write> name;` one
// to write, by store_words(name, row, vec4u), store_ints or store_floats. wgpu takes no such texture as a
// parameter, so the composer makes those three for each table. `var<table, bare write>` comes without them, and so
// needs nothing of this file.
alias Table = texture_2d_array<u32>;

// Neighbouring rows go to two lines of texels, since GPUs fetch textures in tiles.
fn texel_of(row: u32) -> vec2u {
  return vec2u((row >> 1u) & 255u, (row & 1u) | ((row >> 8u) & 8190u));
}

fn load_words(table: Table, row: u32) -> vec4u {
  return textureLoad(table, texel_of(row), row >> 21u, 0);
}

fn load_ints(table: Table, row: u32) -> vec4i {
  return bitcast<vec4i>(load_words(table, row));
}

fn load_floats(table: Table, row: u32) -> vec4f {
  return bitcast<vec4f>(load_words(table, row));
}
