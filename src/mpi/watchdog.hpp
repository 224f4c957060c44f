#pragma once

#include <thread>

#include "mpi/liveness.hpp"
#include "mpi/mpi_ranks.hpp"

namespace myriad::mpi {

using Tell = std::function<void(const std::string&)>;

/// Ends the process with this status unless it is destroyed in time. It guards calls that block inside MPI.
std::jthread exit_after(double seconds, int status, std::function<void()> before = [] {});

/// Exchanges heartbeats with all other ranks on a thread of its own, and ends every process if a rank is
/// dead, stuck or cut off. Nothing is unwound then, since this rank's own thread may be the one that hangs.
class Watchdog {
 public:
  /// All ranks make theirs together. MPI must allow calls from several threads in turn.
  Watchdog(MpiRanks& ranks, Tell tell);

  void set_timeouts(const Timeouts& timeouts);
  Timeouts timeouts() const { return {silence_seconds_, stall_seconds_}; }
  /// Returns once every rank has called it, and no heartbeat is on its way.
  void finish();

 private:
  struct Post {
    Heartbeat beat;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void watch(const std::stop_token& stop);
  /// Returns whether every rank has now got this one's last heartbeat.
  bool beat(const Heartbeat& own, bool is_due);
  void listen();
  void judge(double seconds);
  [[noreturn]] void end_run(const std::string& fault) const;

  const Activity* activity_;
  int rank_;
  Tell tell_;
  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::atomic<double> silence_seconds_ = Timeouts{}.silence;
  std::atomic<double> stall_seconds_ = Timeouts{}.stall;
  std::atomic<bool> is_finishing_ = false;

  // These belong to the thread.
  Liveness liveness_;
  std::vector<Post> posts_;  ///< The latest to each rank
  double faulty_seconds_ = 0;
  bool has_told_of_laggards_ = false;

  std::jthread thread_;
};

}  // namespace myriad::mpi
