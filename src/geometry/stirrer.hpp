#pragma once

#include "geometry/grid.hpp"
#include "myriad/stirrer.hpp"

namespace myriad::geometry {

/// A stirrer on a grid, for "geometry/stirrer.wgsl".
struct StirrerRecord {
  Place centre;
  gpu::Vec3f velocity;  ///< m/s
  float radius = 0;     ///< In cell widths
  float rate = 0;       ///< 1/s

  static StirrerRecord of(const Stirrer& stirrer, const Grid& grid) {
    // A cell's number must fit 32 bits, however far away the centre is.
    return {to_place(glm::clamp(grid.to_cells(stirrer.center), -0x1p30, 0x1p30)),
            grid.flatten(stirrer.velocity), static_cast<float>(stirrer.radius / grid.cell_width()),
            static_cast<float>(stirrer.rate)};
  }

  void describe(gpu::RecordLayout& record) const {
    record.named("Stirrer").field("centre", centre).field("velocity", velocity);
    record.field("radius", radius).field("rate", rate);
  }
};

}  // namespace myriad::geometry
