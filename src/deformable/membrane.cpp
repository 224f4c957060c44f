// The rows of "deformable/corners.wgsl".

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "deformable/cloth.hpp"
#include "geometry/vertical.hpp"

namespace myriad::deformable {
namespace {

// Of stiffness_bound, which is 1.5 for half a square. A sliver would be stiffer without end, and only ring.
constexpr double stiffest_shape = 24;

struct RestFace {
  double area = 0;
  glm::dvec4 gradients{0};
};

// A sheet's warp runs along u, and a mesh's along its first UV. Without UVs it runs up each face, or along x
// where the face is level.
RestFace rest_of(const Fabric& fabric, std::size_t face) {
  const glm::dmat3 edges = edges_of(fabric.mesh(), face);
  const glm::dvec3 across = glm::cross(edges[1], edges[2]);
  const double twice_area = glm::length(across);
  const glm::dvec3 normal = across / twice_area;
  const glm::dvec3 up = geometry::upwards(fabric.up);
  glm::dvec3 warp = std::abs(glm::dot(normal, up)) < 0.99 ? up : glm::dvec3(1, 0, 0);
  if (const auto* sheet = std::get_if<Sheet>(&fabric.cloth->shape)) warp = geometry::to_glm(sheet->u);
  if (const auto& warps = fabric.whole->warps; !warps.empty() && warps[face] != glm::vec3())
    warp = warps[face];
  const glm::dvec3 weft = glm::normalize(glm::cross(normal, warp));
  warp = glm::cross(weft, normal);
  return {twice_area / 2, glm::dvec4(-glm::dot(edges[1], weft), glm::dot(edges[1], warp),
                                     -glm::dot(edges[2], weft), glm::dot(edges[2], warp)) /
                              twice_area};
}

// The area times the greater eigenvalue of the sum of g g^T over the three gradients g.
double stiffness_bound(const RestFace& rest) {
  const glm::dvec3 warp(rest.gradients.x, rest.gradients.z, rest.gradients.x + rest.gradients.z);
  const glm::dvec3 weft(rest.gradients.y, rest.gradients.w, rest.gradients.y + rest.gradients.w);
  const double half_difference = (glm::dot(warp, warp) - glm::dot(weft, weft)) / 2;
  const double spread = glm::length(glm::dvec2(half_difference, glm::dot(warp, weft)));
  return rest.area * (glm::dot(weft, weft) + half_difference + spread);
}

// So that each begins at the vertex where the one before ended, which the shader then need not load again.
void put_in_turn(std::vector<std::uint32_t>& fan, const geometry::Triangles& mesh) {
  constexpr std::size_t most = 16;
  for (auto next = fan.begin(); fan.size() <= most && next != fan.end() && next + 1 != fan.end(); ++next) {
    const auto found = std::find_if(next + 1, fan.end(), [&](std::uint32_t corner) {
      return vertex_after(mesh, corner, 1) == vertex_after(mesh, *next, 2);
    });
    if (found != fan.end()) std::iter_swap(next + 1, found);
  }
}

}  // namespace

void add_membrane(Network& network, const Fabric& fabric) {
  const geometry::Triangles& mesh = fabric.mesh();
  const Piece& piece = network.pieces.back();
  const double stiffest = std::max(1.0, 2.0 * piece.material.shear_ratio);
  std::vector<glm::vec4> gradients(mesh.faces.size());
  std::vector<float> weights(mesh.faces.size());
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    const RestFace rest = rest_of(fabric, face);
    const double bound = stiffness_bound(rest);
    const double stretch = fabric.cloth->stretch_stiffness * std::min(1.0, stiffest_shape / bound);
    gradients[face] = snapped(rest.gradients, 1 / std::sqrt(rest.area));
    weights[face] = static_cast<float>(stretch * rest.area);
    const glm::dmat3 edges = edges_of(mesh, face);
    for (int corner = 0; corner < 3; ++corner) {
      const auto node_after = [&](int ahead) {
        return piece.surface.first + mesh.faces[face].at((corner + ahead) % 3);
      };
      network.traits[node_after(0)].membrane += static_cast<float>(stiffest * stretch * bound);
      // The cotangent weights (Pinkall & Polthier 1993). With a little more, every edge joins its ends.
      const double weight = -glm::dot(edges[(corner + 1) % 3], edges[(corner + 2) % 3]) / (4 * rest.area);
      network.springs.push_back(
          {node_after(1), node_after(2), static_cast<float>(stiffest * stretch * std::max(weight, 0.05))});
    }
  }

  std::vector<std::uint32_t> fan;
  std::vector<gpu::Row> rows;
  std::vector<gpu::Row> last_rows;
  for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
    const std::uint32_t node = piece.surface.first + vertex;
    fan.assign(fabric.fans.around(vertex).begin(), fabric.fans.around(vertex).end());
    put_in_turn(fan, mesh);
    rows.clear();
    for (const std::uint32_t corner : fan) {
      const std::uint32_t face = corner / 4;
      rows.emplace_back(vertex_after(mesh, corner, 1) - vertex, vertex_after(mesh, corner, 2) - vertex,
                        corner + 4 * (piece.first_face - 2 * node), bits_of(weights[face]));
      rows.push_back(gpu::row_of(gradients[face]));
    }
    if (rows != last_rows) network.corners.insert(network.corners.end(), rows.begin(), rows.end());
    network.link(node, network.corners.size() - rows.size(), fan.size());
    rows.swap(last_rows);
  }
}

}  // namespace myriad::deformable
