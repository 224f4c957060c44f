#pragma once
// The places in a mesh that its faces hold apart from its solid. Each takes a surface from triangles_of or
// section_of.

#include "geometry/triangles.hpp"

namespace myriad::geometry {

/// For each vertex, whether it lies on the wall of a sealed cavity.
std::vector<bool> cavity_vertices(const Triangles& surface);

/// Whether it has a hole that faces up and is at least as large as a square of this width, as a bottle does.
bool has_mouth(const Triangles& surface, double width);

}  // namespace myriad::geometry
