#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mpi/timeouts.hpp"

namespace myriad::mpi {

/// What a rank tells all others about once a second, from a thread that does nothing else.
struct Heartbeat {
  enum class State : std::uint8_t { working, waiting, finished };

  /// Grows whenever the rank sends or receives for the run, or says that its work goes on.
  std::uint32_t advances = 0;
  State state = State::working;
};

/// Tells from the heartbeats that one rank gets whether the run can go on. It has no clock and no transport.
class Liveness {
 public:
  /// There is a host's name for each rank.
  Liveness(int own_rank, const std::vector<std::string>& hosts);

  /// A rank hears itself too.
  void hear(int rank, const Heartbeat& beat);
  void pass(double seconds);

  bool have_all_finished() const;
  /// Why the run must end, if it must.
  std::optional<std::string> fault(const Timeouts& timeouts) const;
  /// Names the ranks that have kept this one waiting for so long without advancing, if any have.
  std::optional<std::string> laggards(double seconds) const;

 private:
  struct Peer {
    std::string name;
    Heartbeat last{};
    double silent_seconds = 0;
    double still_seconds = 0;  ///< Since it last advanced
  };

  bool has_waited(double seconds) const;

  int own_rank_;
  std::vector<Peer> peers_;
};

}  // namespace myriad::mpi
