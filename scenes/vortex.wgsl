// Swirls particles round the z axis, more strongly as they age. In m/s^2.
fn force(particle: Particle) -> vec3f {
  return 1.5 * particle.age * cross(vec3f(0.0, 0.0, 1.0), particle.position) / (0.3 + length(particle.position.xy));
}
