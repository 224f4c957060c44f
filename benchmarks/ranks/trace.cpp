#include "trace.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

namespace myriad::benchmarks {
namespace {

struct Player;

struct Card {
  double free_at = 0;
  const Player* user = nullptr;
};

struct Job {
  double submitted_at = 0;
  double seconds = 0;
};

struct Player {
  std::span<const Event> left;
  Card* card = nullptr;
  double now = 0;                             ///< At the call of the first event that is left
  std::deque<Job> jobs{};                     ///< That the card has not begun
  std::vector<double> finished_at{0.0};       ///< When the host can see so many jobs finished
  std::map<int, std::deque<double>> inbox{};  ///< When each message was sent, by sender

  bool is_at(Event::Call call) const { return left.front().call == call; }

  bool is_blocked() {
    return is_at(Event::Call::gather) ||
           (is_at(Event::Call::wait) && left.front().submissions >= finished_at.size()) ||
           (is_at(Event::Call::receive) && inbox[left.front().other].empty());
  }

  void end_call_at(double time) {
    left = left.subspan(1);
    now = time + (left.empty() ? 0 : left.front().host_seconds);
  }

  /// The least goes first.
  std::tuple<bool, double, bool, double> place_in_line() const {
    const double since = jobs.empty() ? 0 : jobs.front().submitted_at;
    return {jobs.empty(), std::max(since, card->free_at), card->user != this, since};
  }

  void run_job(const CardDelays& delays) {
    const Job job = jobs.at(0);
    jobs.pop_front();
    const bool switches = std::exchange(card->user, this) != this;
    card->free_at = std::max(job.submitted_at, card->free_at) + (switches ? delays.switching : 0) +
                    std::max(job.seconds - delays.latency, 0.0);
    finished_at.push_back(card->free_at + delays.latency);
  }
};

void make_call(Player& player, std::vector<Player>& players, const Network& network) {
  const Event& event = player.left.front();
  double end = player.now;
  if (player.is_at(Event::Call::submit)) {
    player.jobs.push_back({player.now, event.gpu_seconds});
  } else if (player.is_at(Event::Call::wait)) {
    end = std::max(end, player.finished_at[event.submissions]);
  } else if (player.is_at(Event::Call::send)) {
    players.at(event.other).inbox[static_cast<int>(&player - players.data())].push_back(player.now);
  } else {
    std::deque<double>& sent = player.inbox[event.other];
    end = std::max(end, sent.front() + network.latency) + network.seconds_for(event.bytes);
    sent.pop_front();
  }
  player.end_call_at(end);
}

void gather(std::vector<Player>& players, const Network& network) {
  double end = std::ranges::max_element(players, {}, &Player::now)->now + network.gather_seconds;
  for (const Player& player : players) end += network.seconds_for(player.left.front().bytes);
  for (Player& player : players) player.end_call_at(end);
}

}  // namespace

// A card chooses only when every host is blocked, since by then it has all the jobs that could come first.
double replay(std::span<const Trace> traces, const Network& network, const CardDelays& delays, Cards cards) {
  std::vector<Card> all_cards(cards == Cards::one_each ? traces.size() : 1);
  std::vector<Player> players;
  for (const Trace& trace : traces)
    players.push_back({trace, &all_cards[players.size() % all_cards.size()], trace.front().host_seconds});
  while (!players.front().left.empty()) {
    if (const auto player = std::ranges::find(players, false, &Player::is_blocked); player != players.end())
      make_call(*player, players, network);
    else if (std::ranges::all_of(players, [](const Player& one) { return one.is_at(Event::Call::gather); }))
      gather(players, network);
    else
      std::ranges::min_element(players, {}, &Player::place_in_line)->run_job(delays);
  }
  return players.front().now;
}

}  // namespace myriad::benchmarks
