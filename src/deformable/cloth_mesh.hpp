#pragma once

#include "deformable/network.hpp"

namespace myriad::deformable {

/// A cloth as it is simulated: welded, subdivided, and without faces that have no area or repeat another.
struct ClothMesh {
  /// Throws a SceneError for `key` if it has no area, or is too large for the network.
  ClothMesh(const Cloth& cloth, const Network& network, const std::string& key);

  geometry::Triangles surface;
  geometry::Lineage lineage;
  Numbering numbering{nullptr, 0};
  /// For each face, the way in which its first UV grows, or nothing. Empty for a mesh without UVs.
  std::vector<glm::vec3> warps;
  std::shared_ptr<const FileLayout> layout;  ///< Of its frames; null unless it is a file's mesh

 private:
  void follow_file(const Mesh& mesh, const geometry::Triangles& whole);
};

/// The same for each order of a face's vertices.
Triangle sorted(Triangle face);

}  // namespace myriad::deformable
