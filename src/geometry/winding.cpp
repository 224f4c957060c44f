#include "geometry/winding.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "geometry/edges.hpp"

namespace myriad::geometry {
namespace {

struct Neighbours {
  std::array<std::uint32_t, 3> faces{};
  std::array<bool, 3> disagrees{};
  std::uint8_t count = 0;
  bool on_rim = false;
};

std::vector<Neighbours> neighbours_of(const Triangles& surface) {
  std::vector<Neighbours> all(surface.faces.size());
  for_each_edge(surface, [&](std::span<const HalfEdge> halves) {
    if (halves.size() % 2 == 1)
      for (const HalfEdge& half : halves) all[half.face].on_rim = true;
    if (halves.size() != 2) return;
    for (int side = 0; side < 2; ++side) {
      Neighbours& own = all[halves[side].face];
      own.faces[own.count] = halves[1 - side].face;
      own.disagrees[own.count++] = halves[0].from == halves[1].from;
    }
  });
  return all;
}

void flip(Triangle& face) {
  std::swap(face[1], face[2]);
}

void flip(Triangles& surface, const Part& part) {
  for (const std::uint32_t face : part.faces) flip(surface.faces[face]);
}

/// Positive if the part is wound outwards, and 0 if it is flat.
double signed_volume(const Triangles& surface, const Part& part) {
  glm::dvec3 middle(0);
  for (const std::uint32_t face : part.faces)
    for (const std::uint32_t vertex : surface.faces[face]) middle += surface.vertices[vertex];
  middle /= 3.0 * static_cast<double>(part.faces.size());
  double volume = 0;
  for (const std::uint32_t face : part.faces) {
    const auto& [a, b, c] = surface.faces[face];
    volume += glm::dot(surface.vertices[a] - middle,
                       glm::cross(surface.vertices[b] - middle, surface.vertices[c] - middle)) /
              6;
  }
  const double size = glm::distance(part.low, part.high);
  return std::abs(volume) > (part.closed ? 1e-12 : 1e-6) * size * size * size ? volume : 0;
}

}  // namespace

void wind_outwards(Triangles& surface) {
  const std::vector<Neighbours> neighbours = neighbours_of(surface);
  std::vector<bool> reached(surface.faces.size());
  std::vector<bool> flipped(surface.faces.size());
  std::vector<Part> parts;
  for (std::uint32_t seed = 0; seed < surface.faces.size(); ++seed) {
    if (reached[seed]) continue;
    reached[seed] = true;
    Part part{.faces = {seed}};
    std::size_t flips = 0;
    for (std::size_t next = 0; next < part.faces.size(); ++next) {
      const std::uint32_t face = part.faces[next];
      const Neighbours& around = neighbours[face];
      part.closed = part.closed && !around.on_rim;
      for (const std::uint32_t vertex : surface.faces[face]) {
        part.low = glm::min(part.low, surface.vertices[vertex]);
        part.high = glm::max(part.high, surface.vertices[vertex]);
      }
      if (flipped[face]) {
        flip(surface.faces[face]);
        ++flips;
      }
      for (std::size_t side = 0; side < around.count; ++side) {
        const std::uint32_t other = around.faces[side];
        if (reached[other]) continue;
        reached[other] = true;
        flipped[other] = flipped[face] != around.disagrees[side];
        part.faces.push_back(other);
      }
    }
    const double volume = signed_volume(surface, part);
    if (volume < 0 || (volume == 0 && 2 * flips > part.faces.size())) flip(surface, part);
    if (part.closed && volume != 0) parts.push_back(std::move(part));
  }
  const std::vector<bool> cavities = find_cavities(surface, parts);
  for (std::size_t part = 0; part < parts.size(); ++part)
    if (cavities[part]) flip(surface, parts[part]);
}

}  // namespace myriad::geometry
