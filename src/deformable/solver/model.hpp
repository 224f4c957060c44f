#pragma once

#include <cmath>
#include <memory>

#include "geometry/triangles.hpp"
#include "myriad/scene.hpp"

namespace myriad::deformable {

struct CoarseLevel;
struct Network;

/// A valid scene's cloths and soft bodies, on the host.
struct Model {
  explicit Model(const Scene& scene);

  /// What the fluid and plain particles meet, at the start. Its first `soft_faces` are the soft bodies',
  /// which are closed and wound outwards.
  geometry::Triangles surface;
  std::size_t soft_faces = 0;
  double longest_interval = 1e-3;  ///< s
  std::uint64_t gpu_bytes = 0;

  double longest_bending_step = 0;     ///< s
  double longest_substep = 0;          ///< s
  double expected_speed = 0;           ///< m/s
  double touching = 0;                 ///< m; surfaces that are nearer have no sides
  double least_mass_ratio = HUGE_VAL;  ///< Of a body to the nodes that it may lie on
  std::shared_ptr<const Network> network;
  std::shared_ptr<const std::vector<CoarseLevel>> levels;  ///< As many as the longest substep needs
};

}  // namespace myriad::deformable
