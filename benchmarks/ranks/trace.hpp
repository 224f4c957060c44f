#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace myriad::benchmarks {

/// A call on a rank's GPU or on the other ranks, and what its host did before that.
struct Event {
  enum class Call : std::uint8_t { submit, wait, send, receive, gather };

  Call call = Call::gather;
  double host_seconds = 0;
  double gpu_seconds = 0;       ///< From a submission until the host could see it finished
  std::size_t submissions = 0;  ///< So many of the trace's first must be finished to end a wait
  int other = 0;                ///< The rank that it sends to or receives from
  std::size_t bytes = 0;
};

/// Ends with a gather.
using Trace = std::vector<Event>;

/// Hockney's (1994) model of a message.
struct Network {
  double latency = 0;  ///< s
  double bytes_per_second = 0;
  double gather_seconds = 0;  ///< Of a few bytes among all ranks

  double seconds_for(std::size_t bytes) const { return static_cast<double>(bytes) / bytes_per_second; }
};

/// The times, in seconds, that are a card's whatever the work.
struct CardDelays {
  double latency = 0;    ///< For the work to reach it and the news to return; it is free meanwhile
  double switching = 0;  ///< To turn from one process to another
};

enum class Cards : std::uint8_t { one_each, one_for_all };

/// How long the ranks would take to do what they did, in seconds. A message keeps its receiver busy for as
/// long as its bytes take. A card stays with a rank while that has work for it.
double replay(std::span<const Trace> traces, const Network& network, const CardDelays& delays, Cards cards);

}  // namespace myriad::benchmarks
