#pragma once

#include <filesystem>

#include "myriad/scene.hpp"
#include "throughput.hpp"

namespace myriad::app {

/// Times pictures of the scene at its end: as a surface and as spheres, framed whole and from close by.
/// Unless `stem` is empty, each is saved as STEM-WAY.png.
std::vector<Figure> measure_render(const DeviceOptions& options, const Scene& scene, unsigned repeats,
                                   const std::filesystem::path& stem);

}  // namespace myriad::app
