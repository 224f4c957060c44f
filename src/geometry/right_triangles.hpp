#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "myriad/shape.hpp"

namespace myriad::geometry {

/// Covers a grid of heights, x fastest, with right triangles that follow it to about a tolerance and leave no
/// cracks (Evans, Kirkpatrick & Townsend 2001). The triangles have the numbers of its nodes, and run
/// anticlockwise. All nodes of the outer two rings are used. It stops once there are more than
/// max_mesh_triangles.
std::vector<Triangle> right_triangles(std::span<const float> heights, glm::ivec2 nodes, float tolerance);

}  // namespace myriad::geometry
