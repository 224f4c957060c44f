#pragma once

#include "fluid/flip/grid_kernels.hpp"

namespace myriad::fluid::flip {

/// Makes the matrix of each coarser level from that of level 0.
Dispatches coarsening(GridKernels& kernels);

/// One V-cycle from zero, which leaves about A^-1 `sources` in `solution`. Both are fields of all levels.
Dispatches v_cycle(GridKernels& kernels, const std::string& sources, const std::string& solution);

}  // namespace myriad::fluid::flip
