#include "render/meshes.hpp"

#include "deformable/network.hpp"
#include "render/shaders.hpp"
#include "world/state.hpp"

namespace myriad::render {
namespace {

// The table that a vertex's point is in.
enum class Source : std::uint8_t { surfaces, outlines, nodes };

constexpr std::uint32_t vessel = 1U << 11U;  // Above a face's material

}  // namespace

struct Meshes::Rows {
  std::vector<gpu::Row> vertices;
  std::vector<gpu::Row> fans;
  std::vector<gpu::Row> faces;
  std::vector<gpu::Row> outlines;
  std::uint32_t fan_entries = 0;

  void add(const std::vector<Triangle>& triangles, std::size_t points, Source source,
           std::uint32_t first_point, std::uint32_t shape, std::uint32_t material) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t point = 0; point < points; ++point)
      vertices.emplace_back(first_point + point, shape << 2U | static_cast<std::uint32_t>(source), 0, 0);
    for (const Triangle& face : triangles) {
      faces.emplace_back(first + face[0], first + face[1], first + face[2], material);
      for (const std::uint32_t corner : face) ++vertices[first + corner].w;
    }
    for (gpu::Row& vertex : std::span(vertices).subspan(first)) {
      vertex.z = fan_entries;
      fan_entries += std::exchange(vertex.w, fan_entries);
    }
    fans.resize((fan_entries + 1) / 2, gpu::Row(0));
    for (const Triangle& face : triangles) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::uint32_t entry = vertices[first + face.at(corner)].w++;
        for (const std::uint32_t step : {0U, 1U})
          fans[entry / 2][static_cast<int>(entry % 2 * 2 + step)] =
              first_point + face.at((corner + 1 + step) % 3);
      }
    }
  }

  void add_shape(const solids::Model& model, std::uint32_t shape, std::uint32_t material) {
    const collision::Part& part = model.parts[shape];
    if (!part.surface.faces.empty()) {
      add(part.surface.faces, part.surface.vertices.size(), Source::surfaces, part.first_point, shape,
          material);
      return;
    }
    const geometry::Triangles outline = collision::outline_of(part);
    add(outline.faces, outline.vertices.size(), Source::outlines, static_cast<std::uint32_t>(outlines.size()),
        shape, material);
    for (const glm::dvec3& point : outline.vertices)
      outlines.emplace_back(model.to_point(point) - part.pose.position, 0);
  }
};

std::optional<Meshes> Meshes::of(World::State& world) {
  if (!world.solids) return std::nullopt;
  const solids::Model& model = world.solids->model();
  const Scene& scene = world.scene;
  Rows rows;
  for (std::uint32_t index = 0; index < scene.colliders.size(); ++index) {
    const Collider& collider = scene.colliders[index];
    const bool hides_water = collider.hollow && scene.simulation.dimensions == 3;
    if (!geometry::is_obstacle(collider))
      rows.add_shape(model, index, material_of(Sight::Kind::collider, index) | (hides_water ? vessel : 0));
  }
  for (std::uint32_t index = 0; index < scene.bodies.size(); ++index)
    rows.add_shape(model, model.frame.first_body + index, material_of(Sight::Kind::body, index));
  for (std::size_t index = 0; model.deformable && index < model.deformable->network->pieces.size(); ++index) {
    const deformable::Piece& piece = model.deformable->network->pieces[index];
    rows.add(piece.shown_faces, piece.shown_points, Source::nodes, piece.surface.first, 0,
             index < scene.cloths.size() ? material_of(Sight::Kind::cloth, index)
                                         : material_of(Sight::Kind::soft_body, index - scene.cloths.size()));
  }
  if (rows.faces.empty()) return std::nullopt;
  return Meshes(*world.context, *world.solids, rows);
}

Meshes::Meshes(gpu::Context& context, const solids::Solids& solids, const Rows& rows)
    : context_(&context),
      solids_(&solids),
      vertices_(context, "vertices to draw", rows.vertices),
      fans_(context, "faces around vertices", rows.fans),
      faces_(context, "triangles to draw", rows.faces),
      outlines_(context, "vertices to draw", rows.outlines),
      placed_(context, "vertices to draw", rows.vertices.size()),
      anchor_(context, "anchor", sizeof(glm::ivec4)),
      pipeline_(context, picture_shader("mesh_faces"), gpu::QuadPipeline::Paint::nearest) {}

void Meshes::draw(const std::vector<GBuffer*>& gbuffers, const glm::dvec3& anchor) const {
  gpu::Queue& queue = context_->queue();
  queue.write_record(anchor_, glm::ivec4(solids_->model().to_point(anchor), vertices_.size()));
  queue.stage("meshes");
  const auto& deformables = solids_->deformables();
  const gpu::Bindings own{{"vertices", vertices_}, {"fans", fans_},
                          {"faces", faces_},       {"outlines", outlines_},
                          {"placed", placed_},     {"nodes", deformables ? deformables->show() : outlines_},
                          {"anchor", anchor_}};
  queue.run(context_->kernel(picture_shader("mesh_vertices"))
                .over(vertices_.size(), own + gbuffers.front()->bindings() + solids_->surfaces().bindings()));
  for (const GBuffer* gbuffer : gbuffers) {
    gpu::Canvas canvas(*context_, gbuffer->opaque, &gbuffer->depths);
    canvas.clear();
    canvas.draw(pipeline_, own + gbuffer->bindings(), static_cast<std::uint32_t>(faces_.size()));
  }
}

std::string declare_meshes() {
  return collision::declare_shapes() + gpu::declare_constant("VESSEL", vessel) +
         gpu::declare_constant("IN_OUTLINES", static_cast<std::uint32_t>(Source::outlines)) +
         gpu::declare_constant("IN_NODES", static_cast<std::uint32_t>(Source::nodes));
}

}  // namespace myriad::render
