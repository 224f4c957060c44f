#pragma once

#include "mpi/launch.hpp"

namespace myriad::app {

/// Null unless mpirun or the like started several processes. All but rank 0 then fall silent, except
/// through `tell`.
std::unique_ptr<mpi::Launch> join_launch(void (*tell)(const std::string&));

}  // namespace myriad::app
