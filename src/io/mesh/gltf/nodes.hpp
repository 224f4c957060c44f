#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>

#include "io/mesh/gltf/tracks.hpp"

namespace myriad::io::gltf {

struct Transform {
  glm::dvec3 translation{0};
  glm::dquat rotation{1, 0, 0, 0};
  glm::dvec3 scale{1};

  /// Takes the components of one of the three.
  void set(Track::Property property, std::span<const double> value);
  glm::dmat4 matrix() const;
};

/// The hierarchy of a file's nodes, and how its tracks move them.
class Nodes {
 public:
  Nodes(const Document& document, std::vector<Track> tracks);

  /// Those of the file's scene, each before its children.
  const std::vector<std::size_t>& in_scene() const { return in_scene_; }
  std::size_t size() const { return nodes_.size(); }
  double duration() const;  ///< s
  bool moves(std::size_t node) const { return nodes_.at(node).moves; }
  /// The track of its morph targets' weights, if any.
  const Track* weights_track(std::size_t node) const;

  struct Placed {
    glm::dmat4 matrix{1};  ///< From the node's space to the file's
    bool is_visible = true;
  };
  /// For each node.
  std::vector<Placed> at(double time) const;

 private:
  struct Node {
    std::optional<std::size_t> parent;
    Transform transform;
    std::optional<glm::dmat4> matrix;  ///< In place of the transform
    bool is_visible = true;
    bool moves = false;  ///< Also if only an ancestor does
    std::vector<std::size_t> tracks;
  };

  std::vector<std::size_t> descendants(const Document& document, std::vector<std::size_t> roots) const;

  std::vector<Node> nodes_;
  std::vector<Track> tracks_;
  std::vector<std::size_t> parents_first_;
  std::vector<std::size_t> in_scene_;
};

}  // namespace myriad::io::gltf
