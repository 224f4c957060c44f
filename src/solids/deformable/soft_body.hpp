#pragma once

#include "myriad/scene.hpp"
#include "solids/deformable/network.hpp"

namespace myriad::solids {

/// Adds all the scene's soft bodies as the next pieces, and returns their skins, with a vertex for each bead.
std::vector<geometry::Triangles> add_soft_bodies(Network& network, const Scene& scene);

}  // namespace myriad::solids
