// Sums of floats that do not depend on their order (Kulisch's accumulator). Each sum has SUM_LIMBS signed limbs, which
// stand for 12 bits each of the whole range of f32. It holds 2^19 terms of any size.
const SUM_LIMBS = 24u;

var<storage, read_write> exact_sums: array<array<atomic<i32>, SUM_LIMBS>>;

fn add_exactly(sum: u32, value: f32) {
  let bits = bitcast<u32>(value);
  let exponent = (bits >> 23u) & 255u;
  if (exponent == 0u) {
    return;
  }
  let mantissa = (bits & 0x7FFFFFu) | 0x800000u;
  let shift = exponent % 12u;
  let parts = vec3u(mantissa << shift, mantissa >> (12u - shift), mantissa >> (24u - shift)) & vec3u(4095u);
  let terms = vec3i(parts) * select(1, -1, bits >= 0x80000000u);
  atomicAdd(&exact_sums[sum][exponent / 12u], terms.x);
  atomicAdd(&exact_sums[sum][exponent / 12u + 1u], terms.y);
  atomicAdd(&exact_sums[sum][exponent / 12u + 2u], terms.z);
}

var<workgroup> limb_values: array<array<f32, SUM_LIMBS>, 4>;

// Reads the first four sums, and leaves them at zero. All of a workgroup's 4 SUM_LIMBS lanes must call this.
fn take_sums(lane: u32) -> vec4f {
  let limb = lane % SUM_LIMBS;
  let root = bitcast<f32>((6u * limb + 52u) << 23u); // Of the limb's unit, 2^(12 limb - 150)
  limb_values[lane / SUM_LIMBS][limb] = f32(atomicExchange(&exact_sums[lane / SUM_LIMBS][limb], 0)) * root * root;
  workgroupBarrier(); // Every limb has been read.
  var sums = vec4f();
  for (var index = 0u; index < SUM_LIMBS; index++) {
    sums += vec4f(limb_values[0][index], limb_values[1][index], limb_values[2][index], limb_values[3][index]);
  }
  return sums;
}
