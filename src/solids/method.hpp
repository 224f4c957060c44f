#pragma once

#include "solids/solids.hpp"
#include "system/plan.hpp"

namespace myriad::solids {

/// The plan of a fluid that the solids meet, and whose steps they take.
class Wetting {
 public:
  virtual ~Wetting() = default;
  virtual collision::FluidScale fluid_scale() const = 0;
};

std::unique_ptr<system::Plan> plan(const system::Setting& setting);

/// Both are null for a scene with nothing but fixed boxes and spheres that have no name.
const Model* model_in(const system::Plans& plans);
Solids* solids_in(const system::Systems& systems);

}  // namespace myriad::solids
