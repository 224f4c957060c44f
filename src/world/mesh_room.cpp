#include "world/mesh_room.hpp"

namespace myriad::world {

double meshing_bytes(gpu::Context& context, const Scene& scene, const Meshing& options) {
  constexpr double mebibyte = 0x1p20;
  constexpr double bytes_per_voxel = 16;
  constexpr double bytes_per_node = 160;
  double whole =
      bytes_per_voxel * std::pow(options.resolution, 3) + bytes_per_node / std::pow(options.smoothing, 3);
  for (std::size_t axis = 0; axis < 3; ++axis)
    whole *= (scene.domain.max[axis] - scene.domain.min[axis]) / scene.fluid.spacing + 16;
  const auto budget = static_cast<double>(context.memory().available() + context.memory().use().bytes);
  return std::clamp(std::min(whole, budget / 8), 8 * mebibyte, 2048 * mebibyte);
}

}  // namespace myriad::world
