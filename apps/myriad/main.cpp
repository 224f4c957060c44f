#include <csignal>
#include <iostream>
#include <new>

#include "command_line.hpp"
#include "commands.hpp"
#include "cpu_driver.hpp"
#include "myriad/error.hpp"

namespace {

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_by_signal = 128;

int complain(const char* message, int status) {
  std::cerr << "myriad: " << message << '\n';
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  // A limit on file size, or a closed pipe, then fails the write and does not kill the run.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  try {
    myriad::app::offer_cpu_driver();
    myriad::app::execute_command_line(argc, argv);
    if (const int signal = myriad::app::stopping_signal()) return exit_by_signal + signal;
    return std::cout.flush() ? 0 : complain("cannot write to standard output", exit_failed);
  } catch (const myriad::InputError& error) {
    return complain(error.what(), exit_bad_input);
  } catch (const std::bad_alloc&) {
    return complain("out of host memory", exit_failed);
  } catch (const std::exception& error) {
    return complain(error.what(), exit_failed);
  }
}
