#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace myriad::benchmarks {

/// What a rank did up to one of its calls on the others, and that call.
struct Event {
  enum class Call : std::uint8_t { send, receive, gather };

  double host_seconds = 0;
  double gpu_seconds = 0;  ///< For which the host waited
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

/// How long the ranks would take to do what they did, in seconds. Nothing overlaps within a rank that did not
/// in its trace, and a message keeps its receiver busy for as long as its bytes take.
double replay(std::span<const Trace> traces, const Network& network, Cards cards);

}  // namespace myriad::benchmarks
