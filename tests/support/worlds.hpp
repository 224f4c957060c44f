#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <random>
#include <vector>

#include "myriad/world.hpp"
#include "support/solvers.hpp"

namespace myriad::test {

inline constexpr double gravity = 9.81;
inline constexpr double water_density = 1000;

/// A walled domain from the origin to `size`, with water from the origin to `water`.
/// It has two dimensions if the size along y is 0, and the solver under test.
Scene tank(const Vec3& size, const Vec3& water, double spacing);

/// Some 5,000 fast particles, more than the least binding holds.
Scene any_scene(std::mt19937& random);

/// In order of id.
std::vector<FluidParticle> particles_of(const World& world);

double highest_speed(const World& world);

/// Advances water that starts at rest under a ceiling, and expects all of it to fall.
void expect_free_fall(World& world);

/// The mean of each probe's first value over `samples` even times after now, up to `until`.
std::vector<double> mean_readings(World& world, double until, int samples);

/// Names the cases of a suite whose parameter is a precision.
inline constexpr auto precision_name = [](const auto& test) {
  return test.param == Precision::f32 ? "f32" : "compact";
};

template <class Scalar>
glm::dvec3 to_vector(const std::array<Scalar, 3>& components) {
  return {components[0], components[1], components[2]};
}

}  // namespace myriad::test
