#pragma once
// The nodes of cloths and soft bodies and what joins them, as the shaders' tables hold them.

#include <algorithm>
#include <limits>
#include <span>

#include "deformable/pins.hpp"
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
  std::shared_ptr<const FileLayout> layout;  ///< Of its frames; null unless it is a file's mesh
  std::uint32_t first_face = 0;              ///< Of a cloth, among those of all
  double longest_substep = 0;                ///< s, for accuracy
  double longest_bending_step = std::numeric_limits<double>::infinity();  ///< s
  double surface_density = 0;  ///< kg/m^2, of its vertices or its proxies
  double edge = 0;             ///< m, a short one of its surface
  double thickness = 0;        ///< m, likewise
  double stiffness = 0;        ///< N/m, of a cloth's threads or of a soft body's whole width
  std::size_t tangles = 0;     ///< Its faces that start through a face of any piece
};

struct CarriedNode {
  std::uint32_t node = 0;
  Hold hold;
};

/// What only the host keeps of a node.
struct NodeTraits {
  float radius = 0;  ///< m; see "deformable/traits.wgsl"
  float cover = 0;   ///< m
  /// N/m. Each bounds its part of the stiffness matrix, as the sum of a row's magnitudes does.
  float membrane = 0;
  float bending = 0;
  float constant = 0;
  std::uint32_t star = 0;
  std::uint32_t marks = 0;  ///< With the number of its rays
};

/// Together these are stiffer than the elements, whichever way those are turned.
struct Spring {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  float stiffness = 0;  ///< N/m
};

struct Network {
  std::vector<Piece> pieces;
  std::vector<glm::dvec3> starts;  ///< m
  std::vector<NodeTraits> traits;
  std::vector<gpu::Row> nodes;
  std::vector<CarriedNode> carried;
  std::vector<gpu::Row> corners;
  std::vector<gpu::Row> faces;
  std::vector<gpu::Row> hinges;
  std::vector<gpu::Row> stitches;
  std::vector<gpu::Row> links;
  std::vector<gpu::Row> cells;
  std::vector<gpu::Row> tethers;
  std::vector<gpu::Row> stars;
  std::vector<Spring> springs;  ///< Until the levels are made of them

  std::uint32_t size() const { return static_cast<std::uint32_t>(nodes.size()); }
  float mass_of(std::uint32_t node) const { return std::bit_cast<float>(nodes[node].z); }
  std::uint32_t piece_of(std::uint32_t node) const { return nodes[node].w; }
  bool is_pinned(std::uint32_t node) const { return (nodes[node].y & pinned_bit) != 0; }
  /// m; where a vertex or a proxy starts to meet the other surfaces. See
  /// "deformable/contacts/place_skins.wgsl".
  glm::dvec3 contact_point(std::uint32_t node) const;
  bool can_tear() const {
    return std::ranges::any_of(pieces, [](const Piece& piece) { return piece.material.tear_strain > 0; });
  }
  bool can_meet() const { return pieces.size() > 1 || pieces[0].material.meets_itself != 0; }

  /// Adds a node with no links to a piece.
  void add_node(std::uint32_t piece, const glm::dvec3& start, double mass, const NodeTraits& own,
                const Hold& hold);
  void link(std::uint32_t node, std::size_t first_row, std::size_t count);
  /// Throws a SceneError for `key` unless so many more nodes fit.
  void require_room(double more, const std::string& key) const;
  /// N/m, with its margin: all of a node's stiffness but a membrane's that needs the help of the levels.
  double constant_stiffness(std::uint32_t node, double substep, double bending_step) const;
  /// Whether any node is too stiff for its own inertia.
  bool needs_levels(double substep, double bending_step) const;
};

/// A force that is constant over a bending step h, and looks 3/4 h ahead, is stable while its rate times h^2
/// is below 8/3, or 8/5 if h is one substep.
inline constexpr double stable_bending_product = 1.4;

inline std::uint32_t bits_of(double value) {
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

}  // namespace myriad::deformable
