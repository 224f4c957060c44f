// Stored positions count units modulo 2^32; see grid.hpp.
const UNITS_PER_CELL = f32(1u << CELL_BITS);

// Units from the corner of `origin`, a cell less than 1024 cells before the position.
fn units_from(origin: vec3i, position: vec3u) -> vec3u {
  return position - (bitcast<vec3u>(origin) << vec3u(CELL_BITS));
}

fn cell_of(units: vec3u) -> vec3i {
  return vec3i(units >> vec3u(CELL_BITS));
}

fn within_cell(units: vec3u) -> vec3f {
  return vec3f(units & vec3u((1u << CELL_BITS) - 1u)) / UNITS_PER_CELL;
}

fn place_near(origin: vec3i, position: vec3u) -> Place {
  let units = units_from(origin, position);
  return Place(origin + cell_of(units), within_cell(units));
}

// Whether low <= cell < high.
fn cell_between(cell: vec3i, low: vec3i, high: vec3i) -> bool {
  return all((cell >= low) & (cell < high));
}
