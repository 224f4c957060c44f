// A key's bits, changed so that they order as unsigned integers.

fn to_order(bits: u32) -> u32 {
  let negative = bitcast<u32>(bitcast<i32>(bits) >> 31u);
  return bits ^ (SIGN_BIT | (negative & MAGNITUDE_BITS));
}

fn from_order(key: u32) -> u32 {
  let negative = bitcast<u32>(bitcast<i32>(~key) >> 31u);
  return key ^ (SIGN_BIT | (negative & MAGNITUDE_BITS));
}
