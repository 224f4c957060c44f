#include "solids/shown_solids.hpp"

#include "deformable/network.hpp"
#include "geometry/obstacles.hpp"

namespace myriad::solids {
namespace {

// The table that a mesh's points are in. A tag has the mesh's shape above these two bits.
constexpr std::uint32_t in_surfaces = 0;
constexpr std::uint32_t in_outlines = 1;
constexpr std::uint32_t in_nodes = 2;

}  // namespace

std::vector<system::SolidSet::Mesh> ShownSolids::meshes() {
  const Model& model = solids_->model();
  const Scene& scene = *model.scene;
  std::vector<system::SolidSet::Mesh> all;
  std::vector<gpu::Row> points;
  outlines_.clear();
  const auto add_shape = [&](Sight::Kind kind, std::size_t index, std::uint32_t shape) {
    const collision::Part& part = model.part_of(shape);
    if (!part.surface.faces.empty()) {
      all.push_back({kind, index, part.surface.faces, part.surface.vertices.size(), shape << 2U | in_surfaces,
                     part.first_point});
      return;
    }
    if (shape > part.first_shape) {
      all.push_back(all.back());
      all.back().tag = shape << 2U | in_outlines;
      return;
    }
    const geometry::Triangles& outline = outlines_.emplace_back(collision::outline_of(part));
    all.push_back({kind, index, outline.faces, outline.vertices.size(), shape << 2U | in_outlines,
                   static_cast<std::uint32_t>(points.size())});
    for (const glm::dvec3& point : outline.vertices)
      points.emplace_back(model.to_point(point) - part.pose.position, 0);
  };
  for (std::uint32_t index = 0; index < scene.colliders.size(); ++index)
    if (!geometry::is_obstacle(scene.colliders[index])) add_shape(Sight::Kind::collider, index, index);
  for (std::uint32_t shape = model.frame.first_body; shape < model.frame.bodies_end; ++shape)
    add_shape(Sight::Kind::body, model.part_of(shape).shape.part - model.frame.first_body, shape);
  for (std::size_t index = 0; model.deformable && index < model.deformable->network->pieces.size(); ++index) {
    const deformable::Piece& piece = model.deformable->network->pieces[index];
    const bool is_cloth = index < scene.cloths.size();
    all.push_back({is_cloth ? Sight::Kind::cloth : Sight::Kind::soft_body,
                   is_cloth ? index : index - scene.cloths.size(), piece.shown_faces, piece.shown_points,
                   in_nodes, piece.surface.first});
  }
  if (all.empty()) return all;
  outline_points_ = {*context_, "vertices to draw", points};
  anchor_ = {*context_, "anchor", sizeof(glm::ivec4)};
  return all;
}

gpu::Bindings ShownSolids::show(const glm::dvec3& anchor) const {
  context_->queue().write_record(anchor_, glm::ivec4(solids_->model().to_point(anchor), 0));
  const auto& deformables = solids_->deformables();
  return solids_->surfaces().bindings() +
         gpu::Bindings{{"outlines", outline_points_},
                       {"nodes", deformables ? deformables->show() : outline_points_},
                       {"anchor", anchor_}};
}

std::string ShownSolids::wgsl() {
  return collision::declare_shapes() + gpu::declare_constant("IN_OUTLINES", in_outlines) +
         gpu::declare_constant("IN_NODES", in_nodes) +
         "var<uniform> anchor: vec4i;\n"
         "var<table> surface_points;\nvar<table> outlines;\nvar<table> nodes;\n#include "
         "\"solids/shown.wgsl\"\n";
}

}  // namespace myriad::solids
