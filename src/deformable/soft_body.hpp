#pragma once

#include "deformable/network.hpp"
#include "myriad/scene.hpp"

namespace myriad::deformable {

/// Adds all the scene's soft bodies as the next pieces, and returns their skins, with a vertex for each
/// proxy.
std::vector<geometry::Triangles> add_soft_bodies(Network& network, const Scene& scene);

}  // namespace myriad::deformable
