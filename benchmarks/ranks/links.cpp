#include "links.hpp"

#include "base/wall_clock.hpp"
#include "card_clock.hpp"
#include "space/store/exchange.hpp"

namespace myriad::benchmarks {
namespace {

/// Of the results on rank 0.
double median_of(const ranks::Communicator& communicator, int runs, const std::function<double()>& measure) {
  std::vector<double> results(runs);
  std::ranges::generate(results, measure);
  std::ranges::sort(results);
  return communicator.broadcast(results[results.size() / 2]);
}

double median_seconds(const ranks::Communicator& communicator, int runs, const std::function<void()>& work) {
  return median_of(communicator, runs, [&] {
    const double start = base::seconds_now();
    work();
    return base::seconds_now() - start;
  });
}

}  // namespace

Network measure_network(const ranks::Communicator& communicator) {
  constexpr int runs = 201;
  constexpr std::size_t long_bytes = 2U << 20U;
  const auto one_way = [&](std::size_t bytes) {
    Ranks::Message ball(bytes);
    return median_seconds(communicator, runs,
                          [&] {
                            if (communicator.rank() == 0) communicator.send(1, std::exchange(ball, {}));
                            if (communicator.rank() <= 1)
                              ball = communicator.receive(1 - communicator.rank());
                            if (communicator.rank() == 1) communicator.send(0, std::exchange(ball, {}));
                          }) /
           2;
  };
  const double latency = one_way(8);
  return {latency, long_bytes / one_way(long_bytes),
          median_seconds(communicator, runs, [&] { communicator.barrier(); })};
}

CardDelays measure_card(gpu::Context& context) {
  constexpr int runs = 201;
  const ranks::Communicator& communicator = context.communicator();
  CardClock clock(context);
  const auto trifle_after = [&](int user) {
    return median_of(communicator, runs, [&] {
      communicator.barrier();
      if (communicator.rank() == user) clock.time_trifle();
      communicator.barrier();
      return communicator.is_root() ? clock.time_trifle() : 0;
    });
  };
  const double latency = trifle_after(0);
  return {latency, std::max(trifle_after(1) - latency, 0.0)};
}

double measure_halo(gpu::Context& context, std::uint64_t bytes) {
  constexpr int runs = 11;
  const ranks::Communicator& communicator = context.communicator();
  const geometry::Grid grid({.max = {1, 1, 1}}, 3, 0.01, {.width = 0.04});
  const space::Encoding encoding{.compact = true, .has_ids = false, .vector_unit = 1, .root_unit = 1};
  constexpr std::uint64_t slabs = 16;
  space::Pager pager(context, grid, encoding, slabs * bytes, slabs * bytes / encoding.bytes(), 4);
  space::Exchange exchange(context, encoding, pager);
  // A record of zeros is a particle in the first cell.
  std::vector<space::Exchange::Demand> demands;
  if (communicator.is_root()) {
    pager.keep(grid.cells(), std::vector<std::uint32_t>(bytes / sizeof(std::uint32_t)));
    demands.push_back({grid.cells(), grid.cells(), 1});
  }
  const std::uint64_t sent_before = context.post().traffic().bytes;
  const double seconds = median_seconds(communicator, runs, [&] {
    exchange.begin(demands, {});
    communicator.barrier();
    exchange.fill(pager.table().overlapping(grid.cells()));
    context.queue().finish();
    while (!communicator.is_root() && !pager.table().all().empty())
      pager.release(pager.table().all().front());
    communicator.barrier();
  });
  return communicator.broadcast(static_cast<double>(context.post().traffic().bytes - sent_before) / runs /
                                seconds);
}

}  // namespace myriad::benchmarks
