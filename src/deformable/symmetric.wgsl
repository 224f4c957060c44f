// Symmetric matrices of three rows.

struct Symmetric {
  diagonal: vec3f,
  products: vec3f, // yz, zx and xy
}

fn times(matrix: Symmetric, vector: vec3f) -> vec3f {
  return matrix.diagonal * vector + matrix.products.zxy * vector.yzx + matrix.products.yzx * vector.zxy;
}

fn trace_of(matrix: Symmetric) -> f32 {
  return matrix.diagonal.x + matrix.diagonal.y + matrix.diagonal.z;
}

fn with_square(matrix: Symmetric, weight: f32, vector: vec3f) -> Symmetric {
  return Symmetric(matrix.diagonal + weight * vector * vector, matrix.products + weight * vector.yzx * vector.zxy);
}

// Of a positive one, to whose diagonal `shift` is added.
fn inverse_of(matrix: Symmetric, shift: f32) -> Symmetric {
  let scale = 1.0 / (trace_of(matrix) + shift);
  let d = scale * (matrix.diagonal + shift);
  let p = scale * matrix.products;
  let cofactors = Symmetric(d.yzx * d.zxy - p * p, p.yzx * p.zxy - d * p);
  let factor = scale / (d.x * cofactors.diagonal.x + p.z * cofactors.products.z + p.y * cofactors.products.y);
  return Symmetric(factor * cofactors.diagonal, factor * cofactors.products);
}

fn full(matrix: Symmetric) -> mat3x3f {
  let d = matrix.diagonal;
  let p = matrix.products;
  return mat3x3f(d.x, p.z, p.y, p.z, d.y, p.x, p.y, p.x, d.z);
}

fn symmetric_part(m: mat3x3f) -> Symmetric {
  return Symmetric(vec3f(m[0].x, m[1].y, m[2].z), 0.5 * vec3f(m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x));
}

fn scaled(matrix: Symmetric, factor: f32, shift: f32) -> Symmetric {
  return Symmetric(factor * matrix.diagonal + shift, factor * matrix.products);
}
