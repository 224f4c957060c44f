// What Deformables tells the host.
#include <set>

#include "deformable/cloth_mesh.hpp"
#include "deformable/solver/kernels.hpp"
#include "geometry/file_layout.hpp"

namespace myriad::deformable {
namespace {

using Rows = std::vector<gpu::Row>;

glm::vec3 floats_in(const gpu::Row& row) {
  return std::bit_cast<glm::vec4>(row);
}

void drop_torn_faces(SurfaceState& state, const Piece& piece, const Rows& tears) {
  std::set<Triangle> torn;
  for (std::size_t face = 0; face < piece.shown_faces.size(); ++face)
    if (tears[piece.first_face + face].x != 0) torn.insert(sorted(piece.shown_faces[face]));
  std::size_t kept = 0;
  for (std::size_t face = 0; face < state.triangles.size(); ++face) {
    Triangle welded = state.triangles[face];
    if (piece.layout)
      for (std::uint32_t& vertex : welded) vertex = piece.layout->vertices[vertex];
    if (torn.contains(sorted(welded))) continue;
    if (!state.uvs.empty()) state.uvs[kept] = state.uvs[face];
    state.triangles[kept++] = state.triangles[face];
  }
  state.triangles.resize(kept);
  state.uvs.resize(std::min(kept, state.uvs.size()));
}

/// What is needed of a model that may be gone when its rows arrive.
struct Decoder {
  explicit Decoder(const Model& model, const collision::Model& shapes)
      : network(model.network), origin(shapes.origin), unit(shapes.unit) {}

  std::vector<SurfaceState> states(const Rows& points, const Rows& velocities, const Rows& added_momenta,
                                   const Rows& tears) const {
    std::vector<glm::dvec3> momenta(network->pieces.size(), glm::dvec3(0));
    for (std::uint32_t node = 0; node < network->size(); ++node) {
      glm::dvec3& momentum = momenta[network->nodes[node].w];
      momentum += network->mass_of(node) * floats_in(velocities[node]);
      if (node < added_momenta.size()) momentum += floats_in(added_momenta[node]);
    }
    std::vector<SurfaceState> all;
    for (const Piece& piece : network->pieces) {
      SurfaceState state{.name = piece.name,
                         .triangles = piece.shown_faces,
                         .momentum = geometry::to_vec3(momenta[all.size()])};
      state.positions.reserve(piece.shown_points);
      state.velocities.reserve(piece.shown_points);
      for (std::uint32_t node = piece.surface.first; node < piece.surface.first + piece.shown_points;
           ++node) {
        const glm::vec3 velocity = floats_in(velocities[node]);
        state.positions.push_back(geometry::to_vec3(origin + glm::dvec3(glm::ivec3(points[node])) * unit));
        state.velocities.push_back({velocity.x, velocity.y, velocity.z});
      }
      if (piece.layout) geometry::lay_out(state, *piece.layout);
      if (piece.material.tear_strain > 0) drop_torn_faces(state, piece, tears);
      all.push_back(std::move(state));
    }
    return all;
  }

  std::shared_ptr<const Network> network;
  glm::dvec3 origin;
  double unit;
};

}  // namespace

std::vector<SurfaceState> Deformables::read() const {
  const Storage& storage = kernels_->storage;
  return Decoder(*model_, *shapes_)
      .states(show().read(0, storage.counts.surface_end), storage["velocities"].read(),
              storage["added_momenta"].read(), storage["tears"].read());
}

Later<std::vector<SurfaceState>> Deformables::read_later(const std::shared_ptr<gpu::Context>& context) const {
  const Storage& storage = kernels_->storage;
  const Later<Rows> points = show().read_later(context, storage.counts.surface_end);
  const Later<Rows> velocities = storage["velocities"].read_later(context, storage.counts.nodes);
  const Later<Rows> added_momenta = storage["added_momenta"].read_later(context, storage.counts.wet_end);
  const Later<Rows> tears = storage["tears"].read_later(context, storage["tears"].size());
  return {[=] { return tears.ready() && points.ready() && velocities.ready() && added_momenta.ready(); },
          [=, decoder = Decoder(*model_, *shapes_)] {
            return decoder.states(points.get(), velocities.get(), added_momenta.get(), tears.get());
          }};
}

}  // namespace myriad::deformable
