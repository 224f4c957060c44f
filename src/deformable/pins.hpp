#pragma once

#include <span>

#include "geometry/triangles.hpp"
#include "myriad/solids.hpp"

namespace myriad::deformable {

/// How the vertices that users count are those of a simulated surface.
class Numbering {
 public:
  /// The surface has so many vertices before it is subdivided, and its frames show `added` more after them.
  /// `shape` may be null.
  Numbering(const Shape* shape, std::size_t vertices, std::size_t added = 0);

  /// Throws a SceneError for `key` if there is no such vertex, or if it is in none of its file's faces.
  std::uint32_t vertex_for(std::uint32_t listed, const std::string& key) const;
  /// Null unless the surface is a file's.
  const FileLayout* layout() const { return layout_; }
  std::size_t vertices() const { return vertices_; }
  /// Whether one of the file's vertices is in no face. It is not simulated, and frames put it on another.
  bool is_loose(std::size_t listed) const { return is_loose_[listed]; }

 private:
  const FileLayout* layout_ = nullptr;
  std::size_t vertices_;
  std::size_t added_;
  std::vector<bool> is_loose_;
};

struct Hold {
  const Pin* pin = nullptr;
  float weight = 0;

  bool is_firm() const { return weight >= 1; }
};

/// Says which of an object's pins holds a node, and notices those that hold nothing.
class PinFinder {
 public:
  /// A point may lie outside a pin's box by a rounding error in `size` m. `key` is the object's.
  PinFinder(std::span<const Pin> pins, double size, std::string key);

  /// Finds the vertices that pins list or paint.
  void number(const Numbering& numbering, const geometry::Lineage& lineage);
  /// The first box that holds it.
  Hold at(const glm::dvec3& point);
  /// The firmest hold of any kind on a vertex of the surface.
  Hold at(const glm::dvec3& point, std::uint32_t vertex);
  /// Throws a SceneError for a box that has held no point.
  void require_all_used() const;

 private:
  std::vector<float> weights_of(std::size_t index, const Numbering& numbering,
                                const geometry::Lineage& lineage) const;

  std::span<const Pin> pins_;
  std::vector<bool> used_;
  double slack_;
  std::string key_;
  std::vector<Hold> by_vertex_;
};

}  // namespace myriad::deformable
