#pragma once

#include "deformable/network.hpp"
#include "myriad/scene.hpp"

namespace myriad::deformable {

/// Marks the vertices of faces that start through or on each other, and those that start near another part of
/// their own cloth. `faces` are all the surfaces', by node. Surfaces that are within `touching` m have no
/// sides.
void mark_tangles(Network& network, const Scene& scene, std::span<const Triangle> faces, double touching);

/// After that, writes the rows of "deformable/contacts/stars.wgsl". The cloths' faces come first.
void add_stars(Network& network, const geometry::Triangles& surface);

}  // namespace myriad::deformable
