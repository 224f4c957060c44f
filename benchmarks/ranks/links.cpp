#include "links.hpp"

#include "base/wall_clock.hpp"
#include "space/store/exchange.hpp"

namespace myriad::benchmarks {
namespace {

/// Of a run of `work` on rank 0.
double median_seconds(const ranks::Communicator& communicator, int runs, const std::function<void()>& work) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    const double start = base::seconds_now();
    work();
    times.push_back(base::seconds_now() - start);
  }
  std::ranges::sort(times);
  return communicator.broadcast(times[times.size() / 2]);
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
