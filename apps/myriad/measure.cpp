#include "measure.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "platform/memory.hpp"
#include "stopwatch.hpp"

namespace myriad::app {

Measurement measure(const std::string& name, const DeviceOptions& options, const Scene& scene,
                    unsigned repeats) {
  const auto start = std::chrono::steady_clock::now();
  const Device device(options);
  Measurement result;
  result.name = name;
  result.simulated_seconds = scene.simulation.duration;
  for (unsigned run = 0; run < repeats; ++run) {
    World world(device, scene);
    world.advance_to(scene.simulation.duration, 1);
    if (run == 0)
      result.startup_seconds =
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    world.advance_to(scene.simulation.duration);
    const Statistics statistics = world.statistics();
    result.run_seconds.push_back(statistics.wall_seconds);
    if (run + 1 < repeats) continue;
    result.particles = statistics.particles;
    result.removed = statistics.removed;
    result.chunks = statistics.peak_chunks;
    result.steps = world.steps();
    result.gpu_bytes_peak = device.memory().peak_bytes;
    result.host_bytes_peak = platform::peak_resident_bytes();
    result.paged_bytes = statistics.paged_bytes;
    result.asleep = statistics.asleep;
    result.pressure_iterations = statistics.pressure_iterations;
    result.mean_neighbours = world.mean_neighbours();
    result.stages = world.profile(std::clamp<std::uint64_t>(result.steps / 4, 1, 10));
  }
  result.wall_seconds = median(result.run_seconds);
  return result;
}

std::optional<Measurement> measure_real_time(const DeviceOptions& options, Scene scene) {
  constexpr int trials = 5;
  constexpr double aim = 0.97;  // Wall seconds per simulated second
  std::optional<Measurement> best;
  for (int trial = 0; trial < trials; ++trial) {
    const Measurement tried = measure("real-time", options, scene, 1);
    const double slowness = tried.wall_per_simulated_second();
    if (slowness <= 1 && (!best || tried.particles > best->particles)) best = tried;
    // Time goes as spacing^-4 on a full GPU, and more gently on one that is partly idle.
    scene.fluid.spacing *= std::clamp(std::pow(slowness / aim, 1 / 3.0), 0.7, 1.4);
  }
  return best;
}

}  // namespace myriad::app
