#pragma once

#include "deformable/cloth_mesh.hpp"
#include "deformable/mesh_measures.hpp"
#include "deformable/network.hpp"
#include "myriad/scene.hpp"

namespace myriad::deformable {

/// Adds the scene's cloth number `index` as the next piece.
void add_cloth(Network& network, const Scene& scene, std::size_t index);

/// The cloth whose nodes were added last.
struct Fabric {
  const Cloth* cloth;
  const ClothMesh* whole;
  Fans fans;
  UpAxis up;

  const geometry::Triangles& mesh() const { return whole->surface; }
};

/// Before add_hinges.
void add_membrane(Network& network, const Fabric& fabric);
/// Sets the piece's longest bending step.
void add_hinges(Network& network, const Fabric& fabric);
void add_seams(Network& network, const Fabric& fabric);

}  // namespace myriad::deformable
