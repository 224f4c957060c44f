#pragma once
// The ways between ranks 0 and 1. Every rank must call these, and all get the same result.

#include "gpu/context.hpp"
#include "trace.hpp"

namespace myriad::benchmarks {

Network measure_network(const ranks::Communicator& communicator);

CardDelays measure_card(gpu::Context& context);

/// Bytes a second, from a page on one's GPU to a page on the other's. The second begins when the first has
/// finished, so neither waits for a card that they share.
double measure_halo(gpu::Context& context, std::uint64_t bytes);

}  // namespace myriad::benchmarks
