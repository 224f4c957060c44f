#pragma once

#include <memory>

#include "myriad/ranks.hpp"

namespace myriad::app {

/// Does what the arguments ask for. Bad usage is an InputError.
void execute_command_line(int argc, char** argv, std::shared_ptr<Ranks> ranks);

}  // namespace myriad::app
