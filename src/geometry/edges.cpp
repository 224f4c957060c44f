#include "geometry/edges.hpp"

namespace myriad::geometry {

std::size_t count_open_edges(const Triangles& surface) {
  std::size_t open = 0;
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) { open += halves.size() == 1 ? 1 : 0; });
  return open;
}

}  // namespace myriad::geometry
