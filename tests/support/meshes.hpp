#pragma once

#include "geometry/triangles.hpp"

namespace myriad::test {

Mesh to_mesh(const geometry::Triangles& surface);

/// A shape's surface, cut into triangles no longer than `edge`, of which every third is wound the wrong way.
Mesh badly_wound(const Shape& shape, double edge);

/// A box with no top and no thickness.
Mesh cup(const Box& box, double edge);

}  // namespace myriad::test
