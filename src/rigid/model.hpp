#pragma once

#include <cmath>

#include "collision/model.hpp"
#include "rigid/records.hpp"

namespace myriad::rigid {

/// The rows of "rigid/parts.wgsl" and of `features`, for every part.
struct PartTables {
  explicit PartTables(const collision::Model& model);

  /// Those of a body that has joined since, and has no features or else its twin's.
  std::array<gpu::Row, part_rows> rows_of_newcomer(const collision::Model& model,
                                                   const collision::Part& part) const;

  std::vector<gpu::Row> parts;
  std::vector<gpu::Row> features;
  bool has_triangles = false;  ///< Whether any solid that bodies meet has that form
};

/// The sizes and masses of a scene's own bodies and ropes, to which the steps and the tolerances are scaled.
struct Scales {
  explicit Scales(const collision::Model& model);

  /// Whether one more body is near enough to those.
  bool suit(const collision::Model& model, const collision::Part& part) const;

  double size = HUGE_VAL;      ///< m, the least
  double lightest = HUGE_VAL;  ///< kg
  double heaviest = 0;
  double load = 0;   ///< How many times its own weight a body may have to bear
  double time = 0;   ///< s, in which the smallest falls half its size
  double speed = 0;  ///< m/s, that it then has
};

/// s; short enough that the bodies' contacts and joints are stiff. It is infinite without bodies.
double substep_of_bodies(const collision::Model& model);
/// s; the longest for which contacts are kept before they are found anew.
double longest_step_of_bodies(const collision::Model& model);

/// All but the capacities.
Settings settings_of(const collision::Model& model, std::uint32_t steps_in_a_fluid_step);

}  // namespace myriad::rigid
