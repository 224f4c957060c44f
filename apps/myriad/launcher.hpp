#pragma once

#include "mpi/launch.hpp"

namespace myriad::app {

/// Null unless mpirun or the like started several processes. All but rank 0 then fall silent.
std::unique_ptr<mpi::Launch> join_launch();

}  // namespace myriad::app
