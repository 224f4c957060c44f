#pragma once

#include "collision/model.hpp"
#include "rigid/records.hpp"

namespace myriad::rigid {

/// The rows of "rigid/parts.wgsl" and of `features`, for every part.
struct PartTables {
  explicit PartTables(const collision::Model& model);

  std::vector<gpu::Row> parts;
  std::vector<gpu::Row> features;
  bool has_triangles = false;  ///< Whether any solid that bodies meet has that form
};

/// s; short enough that the bodies' contacts and joints are stiff. It is infinite without bodies.
double substep_of_bodies(const collision::Model& model);
/// s; the longest for which contacts are kept before they are found anew.
double longest_step_of_bodies(const collision::Model& model);

/// All but the capacities.
Settings settings_of(const collision::Model& model, std::uint32_t steps_in_a_fluid_step);

}  // namespace myriad::rigid
