#include "deformable/contacts/stars.hpp"

#include <algorithm>

#include "geometry/edges.hpp"

namespace myriad::deformable {

void add_stars(Network& network, const geometry::Triangles& surface) {
  std::uint32_t node = 0;
  std::vector<gpu::Row> rows;
  std::vector<gpu::Row> last_rows;
  const auto close_star = [&] {
    if (rows != last_rows) network.stars.insert(network.stars.end(), rows.begin(), rows.end());
    NodeTraits& own = network.traits[node];
    own.star = static_cast<std::uint32_t>(network.stars.size() - rows.size());
    own.marks |= static_cast<std::uint32_t>(rows.size()) << rays_shift;
    const auto is_marked = [&](std::uint32_t ahead) {
      return (network.traits[node + ahead].marks & (tangled_bit | crossed_bit)) != 0;
    };
    if (is_marked(0) || std::ranges::any_of(rows, [&](const gpu::Row& ray) { return is_marked(ray.x); }))
      own.marks |= near_tangle_bit;
    rows.swap(last_rows);
    rows.clear();
    ++node;
  };
  geometry::for_each_edge(surface, [&](std::span<const geometry::HalfEdge> halves) {
    const auto [first, second] = std::minmax(halves.front().from, halves.front().to);
    while (node < first) close_star();
    const std::size_t before = rows.size();
    const auto add_ray = [&, end = second](std::uint32_t third, const geometry::HalfEdge& half) {
      const std::uint32_t other = (&half == &halves.front() ? halves.back() : halves.front()).face;
      rows.emplace_back(end - node, third - node, half.face - 2 * node, other - 2 * node);
    };
    for (const geometry::HalfEdge& half : halves) {
      const auto& [a, b, c] = surface.faces[half.face];
      if (const std::uint32_t third = a + b + c - half.from - half.to; half.from == node && third > node)
        add_ray(third, half);
    }
    if (rows.size() == before) add_ray(node, halves.front());
  });
  while (node < surface.vertices.size()) close_star();
}

}  // namespace myriad::deformable
