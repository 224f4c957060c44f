#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace myriad::benchmarks {

/// What a rank did up to a wait for its GPU or a call on the others, and that call.
struct Event {
  enum class Call : std::uint8_t { wait, send, receive, gather };

  double host_seconds = 0;
  double gpu_seconds = 0;       ///< For which the host waited
  double overlap_seconds = 0;   ///< The part of the host's during which the GPU had work too
  double leftover_seconds = 0;  ///< What the GPU still had to do at the call
  double switch_seconds = 0;    ///< For the card to turn to this rank
  double bytes = 0;
  int other = 0;  ///< The rank that it sends to or receives from
  Call call = Call::gather;
};

/// Ends with a gather.
using Trace = std::vector<Event>;

/// Hockney's (1994) model of a message.
struct Network {
  double latency = 0;  ///< s
  double bytes_per_second = 0;
  double gather_seconds = 0;  ///< Of a few bytes among all ranks
};

enum class Cards : std::uint8_t { one_each, one_for_all };

/// How long the ranks would take to do what they did, in seconds. A message keeps its receiver busy for as
/// long as its bytes take.
double replay(std::span<const Trace> traces, const Network& network, Cards cards);

}  // namespace myriad::benchmarks
