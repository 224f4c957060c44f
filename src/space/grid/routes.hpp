#pragma once
// Which cells of a ghost tile an exchange brings.

#include "space/grid/ghost_plan.hpp"

namespace myriad::space {

/// Adds boxes of a tile's cells, of which it has `size` along each axis.
using GhostRoute = void (*)(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);

namespace route {

/// The tiles that several ranks have filled. Each cell comes from the one rank on which it is not zero.
void shared(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);
/// The cells that have a face in common with one of this rank's.
void faces(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);
/// Those that touch one, on level 0.
void rim(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);
/// Those that are at most two, and at most three, from one.
void double_rim(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);
void triple_rim(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);
/// The children of this rank's tiles.
void children(const Contact& contact, glm::ivec3 size, std::vector<geometry::CellBox>& boxes);

}  // namespace route

/// The ways to the tiles that have a face in common with one.
inline constexpr std::array<glm::ivec3, 6> faces_of_a_tile{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

}  // namespace myriad::space
