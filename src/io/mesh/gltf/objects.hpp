#pragma once

#include "io/mesh/gltf/nodes.hpp"

namespace myriad::io::gltf {

/// A mesh in the scene: that of a node, or one of the node's instances.
struct Object {
  /// A node that carries vertices, and the way into its space from theirs.
  struct Joint {
    std::size_t node;
    glm::dmat4 inverse_bind;
  };

  std::size_t node;
  std::size_t mesh;
  /// Those of its skin, if any, and last the node itself, which carries every vertex that no other does.
  std::vector<Joint> joints;

  /// From its vertices to the file's space. An object that is not visible shrinks to a point.
  glm::dmat4 matrix(std::size_t joint, std::span<const Nodes::Placed> nodes) const;
};

/// Refuses them if they have too many triangles in all.
std::vector<Object> find_objects(Document& document, const Nodes& nodes);

}  // namespace myriad::io::gltf
