#pragma once
// The acceleration of the domain's frame.

#include <glm/vec3.hpp>

#include "gpu/table.hpp"
#include "myriad/scene.hpp"

namespace myriad::geometry {

/// Of the table from `start` to `end` (s), without its y in two dimensions.
glm::dvec3 mean_acceleration(const Simulation& simulation, double start, double end);

/// The greatest size of each component.
glm::dvec3 peak_acceleration(const Simulation& simulation);

/// What "geometry/acceleration.wgsl" reads.
struct AccelerationTable {
  AccelerationTable(gpu::Context& context, const Simulation& simulation, double epoch);

  gpu::Bindings bindings() const { return {{"acceleration", record}, {"acceleration_rows", rows}}; }
  static std::string declarations();

  gpu::Buffer record;
  gpu::Table rows;
};

}  // namespace myriad::geometry
