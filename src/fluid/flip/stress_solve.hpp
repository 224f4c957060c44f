#pragma once

#include "fluid/flip/solid_coupling.hpp"

namespace myriad::fluid::flip {

/// Finds the stress of thick materials from the velocities `unstressed` and the sources of the pressure
/// solve, and leaves `predicted`, new sources and a first pressure. See "fluid/flip/materials/stress.wgsl".
Tasks stress_solve(GridKernels& kernels, const Model& model, const SolidCoupling& coupling);

}  // namespace myriad::fluid::flip
