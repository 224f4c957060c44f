#pragma once

#include "myriad/shape.hpp"
#include "throughput.hpp"

namespace myriad::app {

/// The same surface in at least 100,000 triangles of about one size.
Mesh finely_meshed(const Box& box);

/// A distance field of 512^3 cells around such a mesh.
std::vector<Figure> measure_field(const DeviceOptions& options);

}  // namespace myriad::app
