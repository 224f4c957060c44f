#pragma once

#include "fluid/flip/grid_kernels.hpp"

namespace myriad::fluid::flip {

/// The matrices of the coarser levels.
enum class Coarser : std::uint8_t { to_make, made };

/// One V-cycle from zero, which leaves about A^-1 `sources` in `solution`. Both are fields of all levels. The
/// ghosts have the solution along their faces.
Tasks v_cycle(GridKernels& kernels, const char* sources, const char* solution, Coarser coarser);

}  // namespace myriad::fluid::flip
