#include "platform/signals.hpp"

#include <csignal>

#include "platform/stop_request.hpp"
#include "platform/windows/api.hpp"

namespace myriad::platform {
namespace {

constinit StopRequest request;

// It runs on a thread of its own. After any event but a key, Windows ends the process as soon as this
// returns.
BOOL WINAPI on_stop(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return request.note(SIGINT) ? FALSE : TRUE;
  request.note(SIGTERM);
  Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void catch_stop_signals() {
  SetConsoleCtrlHandler(on_stop, TRUE);
}

int stop_signal() {
  return request.signal();
}

// Windows has no such signals.
void ignore_write_signals() {}

void without_pipe_signal(const std::function<void()>& write) {
  write();
}

// Rust aborts by __fastfail here, which no handler sees.
bool survives_abort(const std::function<void()>& call) {
  call();
  return true;
}

}  // namespace myriad::platform
