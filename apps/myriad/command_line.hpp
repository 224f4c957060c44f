#pragma once

#include "mpi/launch.hpp"

namespace myriad::app {

/// Does what the arguments ask for. Bad usage is an InputError. A single process has no `launch`.
void execute_command_line(int argc, char** argv, mpi::Launch* launch);

}  // namespace myriad::app
