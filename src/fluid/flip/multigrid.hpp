#pragma once

#include "fluid/flip/grid_kernels.hpp"

namespace myriad::fluid::flip {

/// Makes the matrix of each coarser level from that of level 0.
Tasks coarsening(GridKernels& kernels);

/// One V-cycle from zero, which leaves about A^-1 `sources` in `solution`. Both are fields of all levels. The
/// ghosts have the solution along their faces.
Tasks v_cycle(GridKernels& kernels, const char* sources, const char* solution);

}  // namespace myriad::fluid::flip
