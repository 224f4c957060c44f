// Nothing sets the level of the pressure in water that is sealed in, so its lowest counts as 0.

// Integers that are in the order of the floats; the same function undoes this.
fn in_order(bits: i32) -> i32 {
  return select(bits, bits ^ 0x7FFFFFFF, bits < 0);
}

fn datum_of(bits: i32) -> f32 {
  return bitcast<f32>(in_order(bits));
}
