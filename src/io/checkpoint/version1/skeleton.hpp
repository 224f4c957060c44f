#pragma once

#include <assimp/scene.h>

#include <glm/mat4x4.hpp>
#include <map>
#include <string>
#include <vector>

namespace myriad::io::version1 {

glm::dmat4 to_matrix(const aiMatrix4x4& matrix);

/// A file's nodes, parents first, and how one animation moves them.
class Skeleton {
 public:
  Skeleton(const aiScene& scene, const aiAnimation* animation);

  std::size_t size() const { return nodes_.size(); }
  const aiNode& node(std::size_t index) const { return *nodes_[index].node; }
  std::size_t index_of(const aiString& name) const;

  /// From each node to the file's space, at a time in the animation's ticks.
  std::vector<glm::dmat4> pose(double tick) const;

 private:
  struct Entry {
    const aiNode* node = nullptr;
    std::size_t parent = 0;
    const aiNodeAnim* channel = nullptr;
  };

  std::vector<Entry> nodes_;
  std::map<std::string, std::size_t> indices_;
};

}  // namespace myriad::io::version1
