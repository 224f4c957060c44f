#pragma once

#include <string>
#include <vector>

#include "myriad/world.hpp"

namespace myriad::app {

struct Measurement {
  std::string name;
  std::uint64_t particles = 0;  ///< At the end
  std::uint64_t removed = 0;
  std::uint64_t chunks = 0;
  std::uint64_t steps = 0;
  double simulated_seconds = 0;
  double wall_seconds = 0;          ///< The median of the runs
  std::vector<double> run_seconds;  ///< Each run's
  double startup_seconds = 0;  ///< From nothing to the end of the first step, opening the device included
  std::uint64_t pressure_iterations = 0;
  double mean_neighbours = 0;  ///< At the end
  std::uint64_t gpu_bytes_peak = 0;
  std::uint64_t host_bytes_peak = 0;  ///< Of the whole process, so earlier cases count too
  std::uint64_t paged_bytes = 0;
  std::uint64_t asleep = 0;       ///< At the end
  std::vector<StageTime> stages;  ///< Over a few steps past the end

  double wall_per_simulated_second() const { return wall_seconds / simulated_seconds; }
  double particle_steps_per_second() const { return static_cast<double>(particles * steps) / wall_seconds; }
  double per_particle(std::uint64_t amount) const {
    return static_cast<double>(amount) / static_cast<double>(particles);
  }
};

/// Runs the scene for its duration, with no output, `repeats` times on a device of its own.
Measurement measure(const std::string& name, const DeviceOptions& options, const Scene& scene,
                    unsigned repeats);

/// Varies the scene's spacing, and measures the finest one tried that keeps up with the clock, if any does.
std::optional<Measurement> measure_real_time(const DeviceOptions& options, Scene scene);

}  // namespace myriad::app
