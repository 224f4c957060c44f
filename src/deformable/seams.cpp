// The rows of "deformable/seams.wgsl".

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "deformable/cloth.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {

void add_seams(Network& network, const Fabric& fabric) {
  const Piece& piece = network.pieces.back();
  const std::vector<Seam>& seams = fabric.cloth->seams;
  if (seams.empty()) return;
  for (auto node = static_cast<std::uint32_t>(network.stitches.size()); node < network.size(); ++node)
    network.stitches.emplace_back(node, 0, node, 0);
  const float stiffness = piece.material.stretch_stiffness;
  for (std::size_t index = 0; index < seams.size(); ++index) {
    const std::string key = fmt::format("{}.seams[{}]", piece.key, index);
    for (std::size_t stitch = 0; stitch < seams[index].from.size(); ++stitch) {
      const std::array listed{seams[index].from[stitch], seams[index].to[stitch]};
      const std::array ends{
          piece.surface.first + fabric.whole->numbering.vertex_for(listed[0], key + ".from"),
          piece.surface.first + fabric.whole->numbering.vertex_for(listed[1], key + ".to")};
      if (ends[0] == ends[1] || network.stitches[ends[0]].x == ends[1] ||
          network.stitches[ends[0]].z == ends[1])
        continue;
      for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t node = ends.at(side);
        gpu::Row& row = network.stitches[node];
        if (row.z != node)
          throw SceneError(
              key, fmt::format("sews vertex {} to a third one; where several meet, sew each to the next",
                               listed.at(side)));
        const int place = row.x == node ? 0 : 2;
        row[place] = ends.at(1 - side);
        row[place + 1] = bits_of(glm::distance(network.starts[ends[0]], network.starts[ends[1]]));
        network.nodes[node].y |= sewn_bit;
        network.traits[node].constant += 2 * stiffness;
        // The faces on both sides are to come together.
        network.traits[node].marks |= tangled_bit;
      }
      network.springs.push_back({ends[0], ends[1], stiffness});
    }
  }
}

}  // namespace myriad::deformable
