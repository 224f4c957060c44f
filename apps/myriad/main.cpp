#include <cstdio>
#include <iostream>
#include <new>

#include "command_line.hpp"
#include "commands.hpp"
#include "cpu_driver.hpp"
#include "launcher.hpp"
#include "myriad/error.hpp"
#include "platform/signals.hpp"

namespace {

using myriad::mpi::Ending;

constexpr int exit_failed = 1;
constexpr int exit_bad_input = 2;
constexpr int exit_by_signal = 128;

// Not through std::cerr, which is silent on most ranks, and which another thread may be using.
void complain(const std::string& error) {
  std::fputs(("myriad: " + error + '\n').c_str(), stderr);
}

Ending execute(int argc, char** argv, std::unique_ptr<myriad::mpi::Launch>& launch) {
  try {
    myriad::app::offer_cpu_driver();
    launch = myriad::app::join_launch(complain);
    myriad::app::execute_command_line(argc, argv, launch.get());
    if (const int signal = myriad::app::stopping_signal()) return {.status = exit_by_signal + signal};
    const bool is_silent = launch && launch->ranks()->rank() != 0;
    if (!is_silent && !std::cout.flush()) return {exit_failed, "cannot write to standard output"};
    return {};
  } catch (const myriad::InputError& error) {
    return {exit_bad_input, error.what(), true};
  } catch (const std::bad_alloc&) {
    return {exit_failed, "out of host memory"};
  } catch (const std::exception& error) {
    return {exit_failed, error.what()};
  }
}

}  // namespace

int main(int argc, char** argv) {
  myriad::platform::ignore_write_signals();
  std::unique_ptr<myriad::mpi::Launch> launch;
  const Ending ending = execute(argc, argv, launch);
  if (launch) return launch->conclude(ending);
  if (!ending.error.empty()) complain(ending.error);
  return ending.status;
}
