#include "mpi/watchdog.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <span>
#include <utility>

namespace myriad::mpi {
namespace {

using Seconds = std::chrono::duration<double>;

// Each look also moves the run's own messages on, behind which a heartbeat may be queued.
constexpr Seconds between_looks{0.02};
constexpr double seconds_between_beats = 1;
// Time for which this process did not run, as when the whole job was suspended, counts against nobody.
constexpr double longest_look_seconds = 0.5;
// The lowest rank that finds a fault tells of it, and has ended the others before their turn.
constexpr double seconds_per_turn = 5;
constexpr double seconds_to_abort = 5;
constexpr double seconds_until_notice = 120;
constexpr int exit_failed = 1;

std::vector<std::string> hosts_of(Ranks& ranks) {
  const std::string own = ranks.host();
  const auto bytes = std::as_bytes(std::span(own));
  std::vector<std::string> hosts;
  for (const Ranks::Message& host : ranks.all_gather({bytes.begin(), bytes.end()}))
    hosts.emplace_back(reinterpret_cast<const char*>(host.data()), host.size());
  return hosts;
}

/// Tells how long the process has run since it was last asked.
class RunningTime {
 public:
  double sleep() {
    std::this_thread::sleep_for(between_looks);
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::min(Seconds(last_ - before).count(), longest_look_seconds);
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace

std::jthread exit_after(double seconds, int status, std::function<void()> before) {
  return std::jthread([seconds, status, before = std::move(before)](const std::stop_token& stop) {
    RunningTime time;
    double left = seconds;
    while (left > 0) {
      if (stop.stop_requested()) return;
      left -= time.sleep();
    }
    before();
    std::_Exit(status);
  });
}

Watchdog::Watchdog(MpiRanks& ranks, Tell tell)
    : activity_(&ranks.activity()),
      rank_(ranks.rank()),
      tell_(std::move(tell)),
      liveness_(rank_, hosts_of(ranks)),
      posts_(ranks.size()) {
  MPI_Comm_dup(MPI_COMM_WORLD, &communicator_);
  // A lost connection is to show as silence, which names the right rank.
  MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN);
  thread_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
}

void Watchdog::set_timeouts(const Timeouts& timeouts) {
  silence_seconds_ = timeouts.silence;
  stall_seconds_ = timeouts.stall;
}

void Watchdog::finish() {
  is_finishing_ = true;
  thread_.join();
}

void Watchdog::watch(const std::stop_token& stop) {
  using enum Heartbeat::State;
  RunningTime time;
  for (double since_beat = 0; !stop.stop_requested();) {
    Heartbeat own{activity_->advances, activity_->is_waiting ? waiting : working};
    if (is_finishing_) own.state = finished;
    liveness_.hear(rank_, own);
    // If this rank hangs inside MPI, it falls silent, but still judges the others.
    if (const std::unique_lock turn(mpi_mutex(), between_looks); turn) {
      const bool is_due = since_beat >= seconds_between_beats;
      if (is_due) since_beat = 0;
      listen();
      if (beat(own, is_due) && liveness_.have_all_finished()) return;
    }
    const double seconds = time.sleep();
    since_beat += seconds;
    judge(seconds);
  }
}

bool Watchdog::beat(const Heartbeat& own, bool is_due) {
  bool is_done = true;
  for (int to = 0; std::cmp_less(to, posts_.size()); ++to) {
    if (to == rank_) continue;
    Post& post = posts_[to];
    int is_sent = 0;
    MPI_Test(&post.request, &is_sent, MPI_STATUS_IGNORE);
    if (is_sent != 0 && post.beat.state == Heartbeat::State::finished) continue;
    is_done = false;
    if (is_sent == 0 || (!is_due && own.state != Heartbeat::State::finished)) continue;
    post.beat = own;
    MPI_Isend(&post.beat, sizeof(Heartbeat), MPI_BYTE, to, 0, communicator_, &post.request);
  }
  return is_done;
}

void Watchdog::listen() {
  while (true) {
    int has_come = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, 0, communicator_, &has_come, &status);
    if (has_come == 0) return;
    Heartbeat beat;
    MPI_Recv(&beat, sizeof(Heartbeat), MPI_BYTE, status.MPI_SOURCE, 0, communicator_, MPI_STATUS_IGNORE);
    liveness_.hear(status.MPI_SOURCE, beat);
  }
}

void Watchdog::judge(double seconds) {
  liveness_.pass(seconds);
  const std::optional<std::string> fault = liveness_.fault(timeouts());
  faulty_seconds_ = fault ? faulty_seconds_ + seconds : 0;
  if (fault && faulty_seconds_ >= seconds_per_turn * std::min(rank_, 2)) end_run(*fault);

  const std::optional<std::string> laggards = liveness_.laggards(seconds_until_notice);
  if (!std::exchange(has_told_of_laggards_, laggards.has_value()) && laggards && rank_ == 0)
    tell_(fmt::format("still waiting for {} after {} s; the run will end after {} s (--stall-timeout)",
                      *laggards, seconds_until_notice, timeouts().stall));
}

void Watchdog::end_run(const std::string& fault) const {
  exit_after(seconds_to_abort, exit_failed).detach();  // In case MPI hangs
  // The script examples/cluster/supervise looks for these words.
  tell_(fault + ". The run ends here; --resume goes on from its last checkpoint");
  const std::scoped_lock turn(mpi_mutex());
  MPI_Abort(MPI_COMM_WORLD, exit_failed);
  std::_Exit(exit_failed);
}

}  // namespace myriad::mpi
