#pragma once
// Benchmarks whose speed the GPU's memory bounds.

#include <string>
#include <vector>

#include "myriad/device.hpp"

namespace myriad::app {

struct Figure {
  std::string name;
  double value = 0;
  std::string unit;
};

/// Plain particles in both precisions, beside a copy.
std::vector<Figure> measure_particles(const DeviceOptions& options, unsigned repeats);

/// The toolkit's primitives, routing against windows, and each workgroup size.
std::vector<Figure> measure_toolkit(const DeviceOptions& options, unsigned repeats);

}  // namespace myriad::app
