// What Deformables tells the host.
#include "deformable/kernels.hpp"

namespace myriad::deformable {
namespace {

using Rows = std::vector<gpu::Row>;

glm::vec3 floats_in(const gpu::Row& row) {
  return std::bit_cast<glm::vec4>(row);
}

/// What is needed of a model that may be gone when its rows arrive.
struct Decoder {
  explicit Decoder(const Model& model, const collision::Model& shapes)
      : network(model.network), origin(shapes.origin), unit(shapes.unit) {}

  std::vector<SurfaceState> states(const Rows& points, const Rows& velocities,
                                   const Rows& added_momenta) const {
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
              storage["added_momenta"].read());
}

Later<std::vector<SurfaceState>> Deformables::read_later(const std::shared_ptr<gpu::Context>& context) const {
  const Storage& storage = kernels_->storage;
  const Later<Rows> points = show().read_later(context, storage.counts.surface_end);
  const Later<Rows> velocities = storage["velocities"].read_later(context, storage.counts.nodes);
  const Later<Rows> added_momenta = storage["added_momenta"].read_later(context, storage.counts.wet_end);
  return {[=] { return points.ready() && velocities.ready() && added_momenta.ready(); },
          [=, decoder = Decoder(*model_, *shapes_)] {
            return decoder.states(points.get(), velocities.get(), added_momenta.get());
          }};
}

}  // namespace myriad::deformable
