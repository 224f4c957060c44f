#pragma once

#include <functional>

#include "myriad/export.hpp"

namespace myriad::platform {

/// From now on SIGINT, SIGTERM, SIGHUP and SIGUSR1 are only noted. A further Ctrl-C, a second or more after
/// the first signal, ends the process at once.
MYRIAD_INTERNAL_API void catch_stop_signals();
/// The first that was noted, or 0.
MYRIAD_INTERNAL_API int stop_signal();

/// From now on a closed pipe, or a limit on file size, fails a write and does not end the process.
MYRIAD_INTERNAL_API void ignore_write_signals();
/// The same for a closed pipe, but only on this thread and during `write`.
MYRIAD_INTERNAL_API void without_pipe_signal(const std::function<void()>& write);

/// Runs `call`, and returns false if it called abort(). Its frames are dropped without being unwound, so it
/// must own nothing. On Windows, an abort still ends the process.
bool survives_abort(const std::function<void()>& call);

#ifndef _WIN32
/// In the child of a fork: becomes the program `words[0]`, which the signals that stop a run cannot reach.
[[noreturn]] MYRIAD_INTERNAL_API void exec_sheltered(char* const* words);
#endif

}  // namespace myriad::platform
