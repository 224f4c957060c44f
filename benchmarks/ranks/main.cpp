// How fast a scene would run with a GPU for each rank, from ranks that share one. See docs/ranks.md.
//
//   mpirun -n 8 myriad_ranks_model SCENE STEPS [KEY=VALUE...]
#include <fmt/format.h>
#include <cmath>
#include <iostream>

#include "base/wall_clock.hpp"
#include "links.hpp"
#include "myriad/mpi.hpp"
#include "myriad/scene_file.hpp"
#include "myriad/world.hpp"
#include "platform/process.hpp"
#include "traced_ranks.hpp"

namespace myriad::benchmarks {
namespace {

constexpr std::uint64_t warming_steps = 4;
constexpr std::uint64_t halo_bytes = 32U << 20U;

/// Returns the seconds of each.
double take_steps(World& world, std::uint64_t steps) {
  const std::uint64_t goal = world.steps() + steps;
  const double start = base::seconds_now();
  world.advance_to(world.scene().simulation.duration, goal);
  if (world.steps() != goal) throw std::runtime_error("the scene ends before its steps are taken");
  return (base::seconds_now() - start) / static_cast<double>(steps);
}

/// Particle-steps a second, of one rank with as many particles as each of so many has.
double speed_alone(Scene scene, int ranks, std::uint64_t steps) {
  scene.fluid.spacing *= std::pow(ranks, 1.0 / scene.simulation.dimensions);
  World world(Device(), scene);
  take_steps(world, warming_steps);
  return static_cast<double>(world.statistics().fluid_particles) / take_steps(world, steps);
}

void run(const Scene& scene, std::uint64_t steps) {
  const auto ranks = std::make_shared<TracedRanks>(mpi_ranks(MPI_COMM_WORLD));
  if (ranks->size() < 2) throw std::runtime_error("start it on two ranks or more");
  const auto print = [&](std::string_view label, double value, std::string_view unit) {
    if (ranks->rank() == 0) std::cout << fmt::format("{:<52}{:.4g} {}\n", label, value, unit) << std::flush;
  };
  const double alone = ranks->rank() == 0 ? speed_alone(scene, ranks->size(), steps) : 0;
  print("one rank with one share", alone / 1e6, "M particle-steps/s");

  const Device device({.ranks = ranks});
  gpu::Context& context = *device.context();
  // In its turn a rank has all the cores, as it would have its own on a larger machine.
  const std::size_t threads = std::min(gpu::Context::most_crew_threads, platform::usable_cores());
  context.crew().hire_up_to(threads);
  print("threads of a rank", static_cast<double>(threads), "");
  const Network network = measure_network(context.communicator());
  print("a short message", 1e6 * network.latency, "us");
  print("long messages", network.bytes_per_second / 1e9, "GB/s");
  print("a gather", 1e6 * network.gather_seconds, "us");
  const CardDelays delays = measure_card(context);
  print("a submission, there and back", 1e6 * delays.latency, "us");
  print("the card's turn to another rank", 1e6 * delays.switching, "us");
  print("a halo, read, sent and written", measure_halo(context, halo_bytes) / 1e9, "GB/s");

  // Both runs take the same steps, so they do the same work.
  const auto started = [&] {
    World world(device, scene);
    take_steps(world, warming_steps);
    return world;
  };
  double particles = 0;
  const double each = 1e3 / static_cast<double>(steps);
  {
    World world = started();
    particles = static_cast<double>(world.statistics().fluid_particles);
    print("particles of a rank", particles / ranks->size() / 1e6, "M");
    print("a step, as measured", 1e3 * take_steps(world, steps), "ms");
  }
  World world = started();
  const std::uint64_t sent_before = world.statistics().exchanged_bytes;
  const std::vector<Trace> traces = ranks->trace(context, [&] { take_steps(world, steps); });
  const auto busiest = [&](double Event::* part) {
    double most = 0;
    for (const Trace& trace : traces) {
      double sum = 0;
      for (const Event& event : trace) sum += event.*part;
      most = std::max(most, sum);
    }
    return most;
  };
  print("  submissions, on the rank with the most", each * busiest(&Event::gpu_seconds), "ms");
  print("  the host's work, likewise", each * busiest(&Event::host_seconds), "ms");
  print("  halos sent by a rank, in the mean",
        each * static_cast<double>(world.statistics().exchanged_bytes - sent_before) / ranks->size() / 1e9,
        "MB");
  print("a step, as modelled with one card for all",
        each * replay(traces, network, delays, Cards::one_for_all), "ms");
  const double projected = each * replay(traces, network, delays, Cards::one_each);
  print("a step, as projected with a card each", projected, "ms");
  print("that speed over one rank's", 1e3 * particles / projected / alone, "times");
}

}  // namespace
}  // namespace myriad::benchmarks

int main(int argc, char** argv) {
  int level = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() < 2)
      throw std::runtime_error("usage: myriad_ranks_model SCENE STEPS [KEY=VALUE...]");
    myriad::benchmarks::run(myriad::load_scene(arguments[0], {arguments.begin() + 2, arguments.end()}).scene,
                            std::stoull(arguments[1]));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  MPI_Finalize();
}
