#include "trace.hpp"

#include <algorithm>
#include <deque>
#include <map>

namespace myriad::benchmarks {
namespace {

struct Player {
  std::span<const Event> left;
  double now = 0;
  bool has_worked = false;                    ///< Up to the first of those
  std::map<int, std::deque<double>> inbox{};  ///< When each message was sent, by sender

  bool can_go_on() {
    if (left.empty()) return false;
    if (!has_worked || left.front().call == Event::Call::send) return true;
    return left.front().call == Event::Call::receive && !inbox[left.front().other].empty();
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
  double card_is_free = 0;
  while (!players.front().left.empty()) {
    Player* player = earliest_of(players);
    if (player == nullptr) {
      gather(players, network);
      continue;
    }
    const Event& event = player->left.front();
    if (!player->has_worked) {
      player->now += event.host_seconds;
      if (cards == Cards::one_for_all && event.gpu_seconds > 0) {
        player->now = std::max(player->now, card_is_free);
        card_is_free = player->now + event.gpu_seconds;
      }
      player->now += event.gpu_seconds;
      player->has_worked = true;
      continue;
    }
    if (event.call == Event::Call::send) {
      players.at(event.other).inbox[static_cast<int>(player - players.data())].push_back(player->now);
    } else {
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
