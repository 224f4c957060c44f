#include "solids/shown_solids.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "deformable/network.hpp"
#include "geometry/obstacles.hpp"

namespace myriad::solids {
namespace {

// Where a mesh's points are. An instance's tag has its shape above these two bits.
constexpr std::uint32_t in_surfaces = 0;
constexpr std::uint32_t in_outlines = 1;
constexpr std::uint32_t in_nodes = 2;
constexpr std::uint32_t in_ropes = 3;

constexpr std::uint32_t outline_units = 1U << 20U;
constexpr std::uint32_t tube_sides = 6;

// The first two meshes, which all boxes and spheres share.
constexpr std::uint32_t box_mesh = 0;
constexpr std::uint32_t sphere_mesh = 1;

std::vector<Triangle> faces_of_tube(std::uint32_t segments) {
  std::vector<Triangle> faces;
  for (std::uint32_t corner = 0; corner < segments * tube_sides; ++corner) {
    const std::uint32_t next = corner - corner % tube_sides + (corner + 1) % tube_sides;
    faces.insert(faces.end(),
                 {{corner, next, next + tube_sides}, {corner, next + tube_sides, corner + tube_sides}});
  }
  return faces;
}

}  // namespace

std::vector<system::SolidSet::Mesh> ShownSolids::meshes() {
  const Model& model = solids_->model();
  std::vector<Mesh> all;
  std::vector<gpu::Row> points;
  faces_.clear();
  lasting_.clear();
  for (const Shape& shape : {Shape(Box{{-1, -1, -1}, {1, 1, 1}}), Shape(Sphere{{}, 1})}) {
    geometry::Triangles outline = geometry::triangles_of(shape);
    all.push_back({faces_.emplace_back(std::move(outline.faces)), outline.vertices.size(), in_outlines,
                   static_cast<std::uint32_t>(points.size())});
    for (const glm::dvec3& point : outline.vertices)
      points.emplace_back(glm::ivec3(point * double{outline_units}), 0);
  }
  for (const collision::Part& part :
       std::span(model.parts).first(model.frame.first_body + model.scene->bodies.size())) {
    if (part.surface.faces.empty()) continue;
    meshes_of_parts_[part.shape.part] = all.size();
    all.push_back({part.surface.faces, part.surface.vertices.size(), in_surfaces, part.first_point});
  }
  add_deformables(all);
  add_ropes(all, points);
  outline_points_ = {*context_, "vertices to draw", points};
  anchor_ = {*context_, "anchor", sizeof(glm::ivec4)};
  return all;
}

void ShownSolids::add_deformables(std::vector<Mesh>& meshes) {
  const Model& model = solids_->model();
  const std::size_t cloths = model.scene->cloths.size();
  for (std::size_t index = 0; model.deformable && index < model.deformable->network->pieces.size(); ++index) {
    const deformable::Piece& piece = model.deformable->network->pieces[index];
    lasting_.push_back({static_cast<std::uint32_t>(meshes.size()), in_nodes,
                        index < cloths ? Sight::Kind::cloth : Sight::Kind::soft_body,
                        index < cloths ? index : index - cloths});
    meshes.push_back(
        {piece.shown_faces, piece.shown_points, in_nodes, piece.surface.first, piece.layout.get()});
  }
}

// A point of a tube is its node, the nodes before and after that, and the bits of its radius with its side.
void ShownSolids::add_ropes(std::vector<Mesh>& meshes, std::vector<gpu::Row>& points) {
  const Scene& scene = *solids_->model().scene;
  const double thinnest =
      glm::length(solids_->model().flatten(scene.domain.max) - solids_->model().origin) / 1000;
  std::uint32_t first = 0;
  for (const Rope& rope : scene.ropes) {
    const std::uint32_t last = first + rope.segments;
    const auto radius = static_cast<float>(std::max(rigid::diameter_of(rope) / 2, thinnest));
    lasting_.push_back(
        {static_cast<std::uint32_t>(meshes.size()), in_ropes, Sight::Kind::collider, scene.colliders.size()});
    meshes.push_back({faces_.emplace_back(faces_of_tube(rope.segments)),
                      std::size_t{last + 1 - first} * tube_sides, in_ropes,
                      static_cast<std::uint32_t>(points.size())});
    for (std::uint32_t node = first; node <= last; ++node)
      for (std::uint32_t side = 0; side < tube_sides; ++side)
        points.emplace_back(node, std::max(node, first + 1) - 1, std::min(node + 1, last),
                            (std::bit_cast<std::uint32_t>(radius) & ~7U) | side);
    first = last + 1;
  }
}

std::vector<system::SolidSet::Instance> ShownSolids::instances() const {
  const Model& model = solids_->model();
  std::vector<Instance> all = lasting_;
  for (std::uint32_t shape = 0; shape < model.frame.spares; ++shape) {
    const collision::Part& part = model.part_of(shape);
    if (solids_->is_absent(shape) || (part.shape.roles & collision::role::obstacle) != 0) continue;
    const bool is_outline = part.surface.faces.empty();
    const std::uint32_t outline = part.shape.is(collision::ShapeKind::box) ? box_mesh : sphere_mesh;
    all.push_back({is_outline ? outline : meshes_of_parts_.at(part.twin.value_or(part.shape.part)),
                   shape << 2U | (is_outline ? in_outlines : in_surfaces),
                   part.body != nullptr ? Sight::Kind::body : Sight::Kind::collider,
                   part.shape.part - (part.body != nullptr ? model.frame.first_body : 0)});
  }
  return all;
}

gpu::Bindings ShownSolids::show(const glm::dvec3& anchor) const {
  context_->queue().write_record(anchor_, glm::ivec4(solids_->model().to_point(anchor), 0));
  const auto& deformables = solids_->deformables();
  return solids_->surfaces().bindings() +
         gpu::Bindings{{"outlines", outline_points_},
                       {"nodes", deformables ? deformables->show() : outline_points_},
                       {"rope_nodes", solids_->bodies().ropes().nodes()},
                       {"anchor", anchor_}};
}

std::string ShownSolids::wgsl() {
  using gpu::declare_constant;
  return collision::declare_shapes() + declare_constant("IN_SURFACES", in_surfaces) +
         declare_constant("IN_OUTLINES", in_outlines) + declare_constant("IN_NODES", in_nodes) +
         declare_constant("OUTLINE_UNITS", outline_units) + declare_constant("TUBE_SIDES", tube_sides) +
         "var<uniform> anchor: vec4i;\nvar<storage, read> rope_nodes: array<RopeNode>;\n"
         "var<table> surface_points;\nvar<table> outlines;\nvar<table> nodes;\n#include "
         "\"solids/shown.wgsl\"\n";
}

}  // namespace myriad::solids
