#include "fluid/reference_step.hpp"

#include <algorithm>
#include <cmath>

#include "support/worlds.hpp"

namespace myriad::test {
namespace {

struct Copy : ReferenceParticle {
  glm::dvec3 sticking_velocity;  ///< As no-slip walls have it
};

struct Physics {
  explicit Physics(const Scene& description)
      : scene(&description),
        h(description.fluid.smoothing * description.fluid.spacing),
        c(description.fluid.sound_speed.value_or(0)),
        slope(to_vector(description.simulation.gravity) / (c * c)) {
    for (int axis = 0; axis < 3; ++axis) slope[axis] *= description.domain.periodic.at(axis) ? 0 : 1;
    const int deep = description.simulation.dimensions == 3 ? 6 : 0;
    for (int x = -6; x <= 6; ++x) {
      for (int y = -deep; y <= deep; ++y) {
        for (int z = -6; z <= 6; ++z) {
          const glm::dvec3 r = glm::dvec3(x, y, z) * description.fluid.spacing;
          lattice_moment += falloff(r) * r.x * r.x;
        }
      }
    }
  }

  double falloff(glm::dvec3 r) const { return std::pow(std::max(0.0, 1 - glm::length(r) / (2 * h)), 3); }
  /// V F
  double weight(glm::dvec3 r) const { return falloff(r) / lattice_moment; }

  std::vector<Copy> with_copies(const std::vector<ReferenceParticle>& particles) const {
    std::vector<Copy> all;
    all.reserve(particles.size());
    for (const ReferenceParticle& particle : particles) all.push_back({particle, particle.velocity});
    for (int axis = 0; axis < 3; axis += scene->simulation.dimensions == 3 ? 1 : 2) {
      const double low = scene->domain.min.at(axis);
      const double high = scene->domain.max.at(axis);
      for (const Copy& original : std::vector(all)) {
        for (const auto& [side, opposite] : {std::pair(low, high), std::pair(high, low)}) {
          if (std::abs(original.position[axis] - side) > 3 * h) continue;
          Copy& copy = all.emplace_back(original);
          if (scene->domain.periodic.at(axis)) {
            copy.position[axis] += opposite - side;
            continue;
          }
          copy.position[axis] = 2 * side - original.position[axis];
          copy.velocity[axis] *= -1;
          copy.sticking_velocity *= -1;
          copy.compression += glm::dot(slope, copy.position - original.position);
        }
      }
    }
    return all;
  }

  double compression_rate(const ReferenceParticle& own, const std::vector<Copy>& others,
                          double longest_step) const {
    double rate = 0;
    glm::dvec3 lopsidedness(0);
    for (const Copy& other : others) {
      const glm::dvec3 r = own.position - other.position;
      const double excess = other.compression - own.compression + glm::dot(slope, r);
      rate += weight(r) * (2 * scene->fluid.density_diffusion * h * c * excess -
                           glm::dot(r, own.velocity - other.velocity));
      lopsidedness += weight(r) * r;
    }
    return rate / std::max(1.0, 0.5 * std::pow(2 * c * longest_step * glm::length(lopsidedness), 2));
  }

  glm::dvec3 acceleration(const ReferenceParticle& own, const std::vector<Copy>& others) const {
    glm::dvec3 sum = to_vector(scene->simulation.gravity);
    for (const Copy& other : others) {
      const glm::dvec3 r = own.position - other.position;
      const glm::dvec3 v = own.velocity - (scene->domain.no_slip ? other.sticking_velocity : other.velocity);
      const double damping = scene->fluid.artificial_viscosity * c * h * std::min(glm::dot(r, v), 0.0) /
                             (glm::dot(r, r) + 0.01 * h * h);
      sum += weight(r) *
             (r * (c * c * (own.compression + other.compression) - damping) - 2 * scene->fluid.viscosity * v);
    }
    return sum;
  }

  const Scene* scene;
  double h;
  double c;
  glm::dvec3 slope;
  double lattice_moment = 0;
};

}  // namespace

std::vector<ReferenceParticle> reference_step(const Scene& scene, std::vector<ReferenceParticle> particles,
                                              const StepLengths& step) {
  const Physics physics(scene);
  const std::vector<Copy> at_start = physics.with_copies(particles);
  for (ReferenceParticle& particle : particles) {
    particle.compression +=
        0.5 * (step.previous + step.current) * physics.compression_rate(particle, at_start, step.longest);
    particle.position += 0.5 * step.current * particle.velocity;
  }
  const std::vector<Copy> halfway = physics.with_copies(particles);
  for (ReferenceParticle& particle : particles) {
    particle.velocity += step.current * physics.acceleration(particle, halfway);
    particle.position += 0.5 * step.current * particle.velocity;
  }
  return particles;
}

}  // namespace myriad::test
