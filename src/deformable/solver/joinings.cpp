#include "deformable/solver/joinings.hpp"

#include <algorithm>

#include "deformable/contacts/tangles.hpp"

namespace myriad::deformable {

void write_joinings(const Storage& storage, const Model& model, const Network& previous, double unit) {
  const Network& network = *model.network;
  std::vector<gpu::Row> rows = storage["joinings"].read();
  std::vector<bool> is_new(network.pieces.size(), true);
  std::vector<bool> is_crossed(rows.size());
  for (const Piece& elder : previous.pieces) {
    const auto piece = std::ranges::find(network.pieces, elder.key, &Piece::key);
    is_new[piece - network.pieces.begin()] = false;
    for (std::uint32_t old = elder.surface.first, node = piece->surface.first; old < elder.surface.end;
         ++old, ++node)
      is_crossed[node] = ((previous.traits[old].marks ^ rows[node].w) & crossed_bit) != 0;
  }

  std::vector<gpu::Row> shown = storage["anchors"].read(0, rows.size());
  std::ranges::transform(shown, storage["setbacks"].read(), shown.begin(), std::plus());
  const std::span<const Triangle> faces = model.surface.faces;
  const Stance now{faces, [&](std::uint32_t node) { return unit * glm::dvec3(glm::ivec3(shown[node])); },
                   model.touching};
  const std::vector<std::uint32_t> marks = find_crossings(
      network, now,
      [&](std::uint32_t one, std::uint32_t other) { return one != other && (is_new[one] || is_new[other]); });
  for (std::size_t face = 0; face < faces.size(); ++face)
    if (marks[face] != 0)
      for (const std::uint32_t node : faces[face]) is_crossed[node] = true;

  const std::vector<gpu::Row> at_rest = storage["rest_points"].read();
  for (std::size_t node = 0; node < rows.size(); ++node)
    rows[node] = {glm::uvec3(shown[node] - at_rest[node]),
                  (at_rest[node].w & crossed_bit) ^ (is_crossed[node] ? crossed_bit : 0)};
  for (const Triangle& face : faces)
    if (is_crossed[face[0]] || is_crossed[face[1]] || is_crossed[face[2]])
      for (const std::uint32_t node : face) rows[node].w |= ~at_rest[node].w & near_tangle_bit;
  storage["joinings"].write(rows);
}

}  // namespace myriad::deformable
