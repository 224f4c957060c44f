#pragma once

#include "deformable/lattice.hpp"

namespace myriad::deformable {

/// A ball inside a soft body that touches its skin at one vertex. It is a node, which meets other solids and
/// the fluid as a cloth's vertex does, and is tied to the lattice by a spring of no length.
struct CollisionProxy {
  glm::dvec3 centre{0};
  double radius = 0;
};

/// One for each vertex of a skin that is wound outwards.
std::vector<CollisionProxy> proxies_under(const geometry::Triangles& skin, const Lattice& lattice);

}  // namespace myriad::deformable
