#pragma once

#include <glm/geometric.hpp>

#include "geometry/grid.hpp"

namespace myriad::geometry {

/// An emitter's mouth. In two dimensions it is a line, and `along` is zero.
struct Disc {
  Disc(const Emitter& emitter, const Grid& grid)
      : centre(grid.to_cells(emitter.center)),
        radius(emitter.radius / grid.cell_width()),
        speed(glm::length(grid.flatten(emitter.velocity))),
        normal(speed > 0 ? grid.flatten(emitter.velocity) / speed : glm::dvec3(0, 0, 1)),
        across(glm::normalize(
            glm::cross(normal, std::abs(normal.y) < 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1)))),
        along(grid.dimensions() == 3 ? glm::cross(normal, across) : glm::dvec3(0)) {}

  glm::dvec3 centre;  ///< In cells
  double radius;      ///< In cell widths
  double speed;       ///< m/s
  glm::dvec3 normal;
  glm::dvec3 across;
  glm::dvec3 along;
};

}  // namespace myriad::geometry
