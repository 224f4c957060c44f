#include "io/mesh/slivers.hpp"

#include <glm/geometric.hpp>
#include <unordered_map>

#include "geometry/edges.hpp"
#include "io/mesh/listed_mesh.hpp"

namespace myriad::io {
namespace {

glm::dvec3 side_of(const MeshData& mesh, const Triangle& triangle, int side) {
  return geometry::to_glm(mesh.vertices[triangle.at((side + 1) % 3)]) -
         geometry::to_glm(mesh.vertices[triangle.at(side)]);
}

std::array<double, 3> squared_sides(const MeshData& mesh, const Triangle& triangle) {
  std::array<double, 3> squares{};
  for (int side = 0; side < 3; ++side)
    squares.at(side) = glm::dot(side_of(mesh, triangle, side), side_of(mesh, triangle, side));
  return squares;
}

}  // namespace

std::vector<Triangle> take_slivers(MeshData& mesh) {
  const auto has_area = [&](const Triangle& triangle) {
    return glm::length(glm::cross(side_of(mesh, triangle, 0), side_of(mesh, triangle, 2))) >
           0x1p-23 * std::ranges::max(squared_sides(mesh, triangle));
  };
  const auto tail = std::ranges::stable_partition(mesh.triangles, has_area);
  std::vector<Triangle> slivers(tail.begin(), tail.end());
  mesh.triangles.erase(tail.begin(), tail.end());
  return slivers;
}

void close_cracks(MeshData& mesh, const std::vector<Triangle>& slivers) {
  std::unordered_map<std::uint64_t, std::uint32_t> middles;
  for (Triangle sliver : slivers) {
    const std::array squares = squared_sides(mesh, sliver);
    const auto [shortest, longest] = std::ranges::minmax_element(squares);
    std::ranges::rotate(sliver, sliver.begin() + (longest - squares.begin()));
    if (*shortest > 0) middles.emplace(geometry::edge_key(sliver[0], sliver[1]), sliver[2]);
  }
  if (middles.empty()) return;
  // A sound mesh needs one split for each sliver, and an unsound one could go on for ever.
  std::size_t splits_left = 4 * middles.size();
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    for (int side = 0; side < 3 && splits_left > 0; ++side) {
      Triangle half = mesh.triangles[index];
      const auto middle = middles.find(geometry::edge_key(half.at(side), half.at((side + 1) % 3)));
      if (middle == middles.end() || middle->second == half.at((side + 2) % 3)) continue;
      half.at(side) = mesh.triangles[index].at((side + 1) % 3) = middle->second;
      mesh.triangles.push_back(half);
      --splits_left;
      --side;
    }
  }
  check_triangle_count(mesh.triangles.size());
}

}  // namespace myriad::io
