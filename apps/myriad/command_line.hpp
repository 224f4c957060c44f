#pragma once

namespace myriad::app {

/// Does what the arguments ask for. Bad usage is an InputError.
void execute_command_line(int argc, char** argv);

}  // namespace myriad::app
