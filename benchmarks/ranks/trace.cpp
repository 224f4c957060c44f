#include "trace.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace myriad::benchmarks {
namespace {

struct Card {
  double free_at = 0;
  const void* user = nullptr;
};

struct Player {
  std::span<const Event> left;
  double now = 0;
  bool has_worked = false;                    ///< Up to the first of those
  std::map<int, std::deque<double>> inbox{};  ///< When each message was sent, by sender

  bool can_go_on() {
    if (left.empty()) return false;
    if (!has_worked || left.front().call == Event::Call::wait || left.front().call == Event::Call::send)
      return true;
    return left.front().call == Event::Call::receive && !inbox[left.front().other].empty();
  }

  void work(Card& card) {
    const Event& event = left.front();
    now += event.host_seconds;
    has_worked = true;
    const bool waits = event.call == Event::Call::wait;
    if (!waits && event.overlap_seconds + event.leftover_seconds <= 0) return;
    const bool switches = std::exchange(card.user, this) != this;
    const double start = std::max(now - event.overlap_seconds, card.free_at);
    card.free_at = start + (switches ? event.switch_seconds : 0) + event.overlap_seconds + event.gpu_seconds;
    if (waits) now = card.free_at;
    card.free_at += event.leftover_seconds;
  }

  void finish_call() {
    left = left.subspan(1);
    has_worked = false;
  }
};

Player* earliest_of(std::vector<Player>& players) {
  Player* earliest = nullptr;
  for (Player& player : players)
    if (player.can_go_on() && (earliest == nullptr || player.now < earliest->now)) earliest = &player;
  return earliest;
}

void gather(std::vector<Player>& players, const Network& network) {
  double end = std::ranges::max(players, {}, &Player::now).now + network.gather_seconds;
  for (const Player& player : players) end += player.left.front().bytes / network.bytes_per_second;
  for (Player& player : players) {
    player.now = end;
    player.finish_call();
  }
}

}  // namespace

double replay(std::span<const Trace> traces, const Network& network, Cards cards) {
  std::vector<Player> players;
  for (const Trace& trace : traces) players.push_back({trace});
  std::vector<Card> all_cards(cards == Cards::one_each ? players.size() : 1);
  while (!players.front().left.empty()) {
    Player* player = earliest_of(players);
    if (player == nullptr) {
      gather(players, network);
      continue;
    }
    const Event& event = player->left.front();
    if (!player->has_worked) {
      player->work(all_cards[(player - players.data()) % all_cards.size()]);
      continue;
    }
    if (event.call == Event::Call::send) {
      players.at(event.other).inbox[static_cast<int>(player - players.data())].push_back(player->now);
    } else if (event.call == Event::Call::receive) {
      std::deque<double>& sent = player->inbox[event.other];
      player->now =
          std::max(player->now, sent.front() + network.latency) + event.bytes / network.bytes_per_second;
      sent.pop_front();
    }
    player->finish_call();
  }
  return players.front().now;
}

}  // namespace myriad::benchmarks
