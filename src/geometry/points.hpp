#pragma once

#include "geometry/triangles.hpp"
#include "myriad/scene.hpp"

namespace myriad::geometry {

/// Of at least one.
Box box_around(const Points& points);
/// m/s
double top_speed(const Points& points);

inline std::uint64_t count_of(const ParticleVolume& volume) {
  return volume.points ? volume.points->positions.size() : volume.count;
}

}  // namespace myriad::geometry
