#pragma once
// The nodes of cloths and soft bodies and what joins them, as the shaders' tables hold them.

#include <limits>
#include <span>

#include "deformable/records.hpp"
#include "geometry/triangles.hpp"
#include "gpu/table.hpp"

namespace myriad::deformable {

struct Span {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// One cloth or soft body.
struct Piece {
  std::string name;
  std::string key;  ///< As a scene file spells it
  Material material;
  glm::dvec3 velocity{0};          ///< m/s, at the start
  Span surface;                    ///< Its vertices or its proxies
  Span lattice;                    ///< Its other nodes
  std::uint32_t shown_points = 0;  ///< The first so many of the surface are the shape's own
  std::vector<Triangle> shown_faces;
  double longest_substep = 0;                                             ///< s
  double longest_bending_step = std::numeric_limits<double>::infinity();  ///< s
  double surface_density = 0;  ///< kg/m^2, of its vertices or its proxies
  double radius = 0;           ///< m, of a middling node
};

struct CarriedNode {
  std::uint32_t node = 0;
  const Pin* pin = nullptr;
};

struct Network {
  std::vector<Piece> pieces;
  std::vector<glm::dvec3> starts;  ///< m
  std::vector<float> radii;        ///< m
  std::vector<gpu::Row> nodes;
  std::vector<CarriedNode> carried;
  std::vector<gpu::Row> corners;
  std::vector<gpu::Row> faces;
  std::vector<gpu::Row> hinges;
  std::vector<gpu::Row> links;
  std::vector<gpu::Row> cells;
  std::vector<gpu::Row> tethers;

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes.size()); }
  float mass_of(std::uint32_t node) const { return std::bit_cast<float>(nodes[node].z); }

  /// Adds a node with no links to a piece. `pin` may be null.
  void add_node(std::uint32_t piece, const glm::dvec3& start, double mass, double radius, const Pin* pin);
  void link(std::uint32_t node, std::size_t first_row, std::size_t count);
  /// Throws a SceneError for `key` unless so many more nodes fit.
  void require_room(double more, const std::string& key) const;
};

inline std::uint32_t bits_of(double value) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

/// Says which of an object's pins holds a point, and notices those that hold nothing.
class PinFinder {
 public:
  /// A point may lie outside a pin's box by a rounding error in `size` m.
  PinFinder(std::span<const Pin> pins, double size) : pins_(pins), used_(pins.size()), slack_(1e-6 * size) {}

  /// The first that holds it, or null.
  const Pin* at(const glm::dvec3& point);
  /// Throws a SceneError for a pin of the object `key` that has held no point.
  void require_all_used(const std::string& key) const;

 private:
  std::span<const Pin> pins_;
  std::vector<bool> used_;
  double slack_;
};

}  // namespace myriad::deformable
