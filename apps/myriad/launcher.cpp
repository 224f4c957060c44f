#include "launcher.hpp"

#include <fmt/format.h>
#include <charconv>
#include <cstdlib>
#include <iostream>

#include "module.hpp"
#include "myriad/error.hpp"

namespace myriad::app {
namespace {

constexpr std::string_view advice = "to run each process by itself, set MYRIAD_NO_MPI=1";

int launched_processes() {
  if (std::getenv("MYRIAD_NO_MPI") != nullptr) return 1;
  const char* text = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (text == nullptr) text = std::getenv("PMI_SIZE");
  if (text == nullptr && std::getenv("PMIX_RANK") != nullptr) text = std::getenv("SLURM_STEP_NUM_TASKS");
  const std::string_view digits = text != nullptr ? text : "";
  int processes = 1;
  std::from_chars(digits.data(), digits.data() + digits.size(), processes);
  return processes;
}

}  // namespace

std::unique_ptr<mpi::Launch> join_launch(void (*tell)(const std::string&)) {
  const int processes = launched_processes();
  if (processes <= 1) return nullptr;
  std::unique_ptr<mpi::Launch> launch(
      reinterpret_cast<decltype(&myriad_launch)>(load_entry({.folder = "lib",
                                                             .stem = "myriad_mpi",
                                                             .entry = "myriad_launch",
                                                             .name = "support for ranks",
                                                             .needs = "MPI",
                                                             .advice = advice}))(tell));
  if (launch->ranks()->size() != processes) {
    throw InputError(
        fmt::format("{} processes were started, but MPI joined {}: use the launcher of the MPI that Myriad "
                    "was built with; {}",
                    processes, launch->ranks()->size(), advice));
  }
  if (launch->ranks()->rank() != 0) {
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
  }
  return launch;
}

}  // namespace myriad::app
