#include "platform/signals.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <memory>
#include <utility>

#include "platform/stop_request.hpp"

namespace myriad::platform {
namespace {

using Action = struct sigaction;

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGUSR1};

constinit StopRequest request;
Action earlier_abort_action;
thread_local sigjmp_buf* landing = nullptr;

/// Returns what it replaces.
Action handle(int signal, void (*handler)(int), int flags) {
  Action action{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  Action earlier{};
  sigaction(signal, &action, &earlier);
  return earlier;
}

void on_stop(int signal) {
  if (!request.note(signal) || signal != SIGINT) return;
  handle(SIGINT, SIG_DFL, 0);
  raise(SIGINT);
}

void on_abort(int /*signal*/) {
  if (landing != nullptr) siglongjmp(*landing, 1);
  sigaction(SIGABRT, &earlier_abort_action, nullptr);
  raise(SIGABRT);
}

}  // namespace

void catch_stop_signals() {
  for (const int signal : stop_signals) {
    // Under nohup, a run is meant to outlive its terminal.
    if (handle(signal, on_stop, SA_RESTART).sa_handler == SIG_IGN && signal == SIGHUP)
      handle(signal, SIG_IGN, 0);
  }
}

int stop_signal() {
  return request.signal();
}

void ignore_write_signals() {
  handle(SIGXFSZ, SIG_IGN, 0);
  handle(SIGPIPE, SIG_IGN, 0);
}

void without_pipe_signal(const std::function<void()>& write) {
  sigset_t pipe_signal;
  sigemptyset(&pipe_signal);
  sigaddset(&pipe_signal, SIGPIPE);
  const auto restore = [&](const sigset_t* mask) {
    sigset_t pending;
    sigpending(&pending);
    if (int taken = 0; sigismember(&pending, SIGPIPE) == 1) sigwait(&pipe_signal, &taken);
    pthread_sigmask(SIG_SETMASK, mask, nullptr);
  };
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &pipe_signal, &before);
  const std::unique_ptr<sigset_t, decltype(restore)> blocked(&before, restore);
  write();
}

// POSIX lets the handler of SIGABRT leave abort() by a jump. Since the signal is not blocked meanwhile, no
// mask has to be saved, which would cost a system call.
bool survives_abort(const std::function<void()>& call) {
  [[maybe_unused]] static const Action& installed = earlier_abort_action =
      handle(SIGABRT, on_abort, SA_NODEFER);
  sigjmp_buf here;
  sigjmp_buf* const outer = std::exchange(landing, &here);
  if (sigsetjmp(here, 0) != 0) {
    landing = outer;
    return false;
  }
  call();
  landing = outer;
  return true;
}

// A batch system signals every process of a job. A program may catch a signal that it was told to ignore, as
// ffmpeg does, but a blocked one stays blocked.
void exec_sheltered(char* const* words) {
  constexpr int cannot_execute = 127;  // As a shell reports it
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int signal : stop_signals) sigaddset(&blocked, signal);
  sigprocmask(SIG_BLOCK, &blocked, nullptr);
  setpgid(0, 0);
  execv(words[0], words);
  const char* const cause = std::strerror(errno);
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, cause, std::strlen(cause));
  _exit(cannot_execute);
}

}  // namespace myriad::platform
