#pragma once

#include "fluid/fluid_system.hpp"

namespace myriad::fluid {

/// The water that a world starts with when it takes over from one with a smaller scene.
struct Inheritance {
  Seeds seeds;
  std::uint64_t added = 0;  ///< Those of them that are new
};

/// `added` is null, or the last of the heir's volumes, which has points. Those in the old water are left out.
Inheritance inherit(FluidSystem& elder, const Layout& heir, const FluidVolume* added);

}  // namespace myriad::fluid
