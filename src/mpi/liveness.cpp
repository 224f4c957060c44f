#include "mpi/liveness.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <span>

namespace myriad::mpi {
namespace {

using State = Heartbeat::State;

std::string list_of(std::span<const std::string> names) {
  constexpr std::size_t most = 8;
  if (names.size() <= most) return fmt::format("{}", fmt::join(names, ", "));
  return fmt::format("{} and {} more", fmt::join(names.first(most), ", "), names.size() - most);
}

}  // namespace

Liveness::Liveness(int own_rank, const std::vector<std::string>& hosts) : own_rank_(own_rank) {
  for (const std::string& host : hosts) peers_.push_back({fmt::format("rank {} on {}", peers_.size(), host)});
}

void Liveness::hear(int rank, const Heartbeat& beat) {
  Peer& peer = peers_.at(rank);
  if (beat.advances != peer.last.advances || beat.state != peer.last.state) peer.still_seconds = 0;
  peer.silent_seconds = 0;
  peer.last = beat;
}

void Liveness::pass(double seconds) {
  for (Peer& peer : peers_) {
    peer.silent_seconds += seconds;
    peer.still_seconds += seconds;
  }
}

bool Liveness::have_all_finished() const {
  return std::ranges::all_of(peers_, [](const Peer& peer) { return peer.last.state == State::finished; });
}

bool Liveness::has_waited(double seconds) const {
  return peers_[own_rank_].last.state != State::working && peers_[own_rank_].still_seconds >= seconds;
}

std::optional<std::string> Liveness::laggards(double seconds) const {
  std::vector<std::string> names;
  for (const Peer& peer : peers_)
    if (peer.last.state == State::working && peer.still_seconds >= seconds) names.push_back(peer.name);
  if (names.empty() || !has_waited(seconds)) return std::nullopt;
  return list_of(names);
}

std::optional<std::string> Liveness::fault(const Timeouts& timeouts) const {
  // Ranks that fell silent together were last heard up to a beat apart, and are to be named together.
  constexpr double spread_seconds = 1.5;
  const Peer& own = peers_[own_rank_];
  std::vector<std::string> silent;
  double longest = 0;
  for (const Peer& peer : peers_) {
    if (&peer == &own || peer.last.state == State::finished) continue;
    if (peer.silent_seconds >= timeouts.silence - spread_seconds) silent.push_back(peer.name);
    longest = std::max(longest, peer.silent_seconds);
  }
  if (longest >= timeouts.silence) {
    if (silent.size() > 1 && silent.size() + 1 == peers_.size())
      return fmt::format("{} is cut off: it has heard from no other rank for {} s (--rank-timeout)", own.name,
                         timeouts.silence);
    return fmt::format("no answer from {} for {} s (--rank-timeout): dead, frozen, or cut off from rank {}",
                       list_of(silent), timeouts.silence, own_rank_);
  }
  if (const auto names = laggards(timeouts.stall))
    return fmt::format("no progress on {} for {} s (--stall-timeout), while the others waited", *names,
                       timeouts.stall);
  if (std::ranges::all_of(peers_, [&](const Peer& peer) {
        return peer.last.state != State::working && peer.still_seconds >= timeouts.stall;
      }))
    return fmt::format("all ranks have waited for one another for {} s (--stall-timeout)", timeouts.stall);
  return std::nullopt;
}

}  // namespace myriad::mpi
