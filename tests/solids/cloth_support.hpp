#pragma once

#include <gtest/gtest.h>

#include "support/meshes.hpp"
#include "support/worlds.hpp"

namespace myriad::test {

/// One for all the worlds of a test, which then share their compiled shaders.
const Device& shared_device();

/// A walled cube of 1 m from the origin.
Scene room();

/// A square of light fabric at height z, round the middle of the room.
Cloth napkin(double side, double z, double spacing);

/// For a matcher of what it throws.
inline auto building(const Scene& scene) {
  return [scene] { const World world(shared_device(), scene); };
}

/// The first cloth or soft body, once the scene has run until `time`.
SurfaceState surface_at(const Scene& scene, double time);

glm::dvec3 mean_position(const SurfaceState& surface);
Box bounds_of(const SurfaceState& surface);
double highest_speed(const SurfaceState& surface);
/// The greatest length of an edge, as a multiple of what it was.
double greatest_stretch(const SurfaceState& before, const SurfaceState& now);

/// The times that an edge of one surface passes through a face of the other. They may be the same surface.
int count_crossings(const SurfaceState& first, const SurfaceState& second);
/// Among all of them.
int count_crossings(std::span<const SurfaceState> surfaces);

}  // namespace myriad::test
