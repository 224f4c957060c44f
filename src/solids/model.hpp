#pragma once

#include <optional>

#include "geometry/grid.hpp"
#include "geometry/triangles.hpp"
#include "solids/deformable/model.hpp"
#include "solids/records.hpp"

namespace myriad::solids {

/// What the solids must know of a scene's fluid.
struct FluidScale {
  double support_radius = 0;  ///< m
  double longest_step = 0;    ///< s
  double particle_mass = 0;   ///< kg
};

/// Whether the scene needs this layer: fixed boxes and spheres with no name do not.
bool has_solids(const Scene& scene);

/// The animation that a collider plays, if any.
const Animation* animation_of(const Collider& collider);

inline bool is_driven(const Collider& collider) {
  return collider.motion || animation_of(collider) != nullptr;
}

/// One figure on the host.
struct Part {
  std::string name;
  Figure figure;
  Pose pose;                      ///< At rest, before any motion
  geometry::Triangles surface;    ///< In the scene's metres; empty for a box or a sphere
  std::uint32_t first_point = 0;  ///< Its row in `surface_points`
  glm::dvec3 centre{0};           ///< m; where its pose puts it at rest
  glm::dvec3 pivot{0};            ///< m
  geometry::Bulk bulk{};          ///< Of a body
  double mass = 0;                ///< kg
};

/// Everything that follows from a valid scene's solids before anything is allocated.
struct Model {
  Model(const Scene& description, const std::optional<FluidScale>& fluid);

  glm::ivec3 to_point(const glm::dvec3& metres) const;
  glm::dvec3 to_metres(const glm::ivec3& point) const { return origin + glm::dvec3(point) * unit; }
  /// Without its y in two dimensions.
  glm::dvec3 flatten(const Vec3& vector) const;

  /// Whether any figure has one of these roles.
  bool any_has(std::uint32_t roles) const;
  /// Whether any collider is driven or any solid is free.
  bool moves() const { return deformable || any_has(role::moves); }
  /// The mass that a contact may have to damp, in masses of the body whose step bounds that damping.
  double burden() const;
  /// The figure of the collider or the body with this name.
  std::uint32_t figure_named(const std::string& name) const;
  /// The figure of a volume or a sink of the scene that is a mesh, or else no_figure.
  std::uint32_t figure_of_region(const Shape& shape) const;
  /// The rows of the fluid's loads.
  std::uint64_t load_rows() const;
  std::uint64_t gpu_bytes() const;

  const Scene* scene;  ///< Outlives this
  bool wet;            ///< Whether the scene has fluid
  glm::dvec3 origin;
  double unit = 0;  ///< m
  /// s. With fluid it is the fluid's, and each of its steps is one of the solids'.
  double longest_step = 0;
  std::shared_ptr<const DeformableModel> deformable;  ///< Null without cloths and soft bodies
  /// In the order of FrameRecord. The surface of what deforms comes first in `surface_points`, and is there
  /// only in a scene with fluid or plain particles.
  std::vector<Part> parts;
  std::uint32_t points = 0;
  std::uint32_t pliant_points = 0;
  Tree last_tree;
  FrameRecord frame;

 private:
  void choose_unit(double cell);
  void add_colliders();
  void add_bodies();
  void add_deformable();
  void add_walls();
  void add_regions();
  Part& add_part(const Shape& shape, bool as_triangles);
  void lay_out_tables();
  void choose_step();

  double support_radius_;  ///< m, of the fluid's kernel, if there is one
  std::vector<Mesh> regions_;
};

}  // namespace myriad::solids
