#include "deformable/contacts/tangles.hpp"

#include <algorithm>
#include <glm/geometric.hpp>

#include "geometry/edges.hpp"
#include "geometry/overlaps.hpp"

namespace myriad::deformable {
namespace {

using Corners = glm::dmat3;

// Of a face's height over its longest edge. The tip of a thinner one is as good as on the face beyond.
constexpr double sliver_share = 0.03;
// Of two vertices' covers. On a square grid, the nearest that share no edge are at 1.
constexpr double layered_share = 0.85;

// Whether any edge of one face comes within `touching` m of the inside of the other.
bool reaches(const Corners& edges, const Corners& face, double touching) {
  const glm::dvec3 normal = glm::normalize(glm::cross(face[1] - face[0], face[2] - face[0]));
  // The face's rims, its tips and its two sides, each through corner `side % 3`. Without the tips, a sliver's
  // widened rims would meet far beyond it.
  std::array<glm::dvec3, 8> inwards{};
  for (int corner = 0; corner < 3; ++corner) {
    const glm::dvec3 ahead = glm::normalize(face[(corner + 1) % 3] - face[corner]);
    inwards.at(corner) = glm::cross(normal, ahead);
    inwards.at(3 + corner) = glm::normalize(ahead + glm::normalize(face[(corner + 2) % 3] - face[corner]));
  }
  inwards[6] = normal;
  inwards[7] = -normal;
  for (int edge = 0; edge < 3; ++edge) {
    const glm::dvec3& from = edges[edge];
    const glm::dvec3& to = edges[(edge + 1) % 3];
    // The part of the edge that lies on the inner side of them all.
    double enter = 0;
    double leave = 1;
    for (int side = 0; side < std::ssize(inwards) && enter <= leave; ++side) {
      const double start = glm::dot(from - face[side % 3], inwards.at(side)) + touching;
      const double end = glm::dot(to - face[side % 3], inwards.at(side)) + touching;
      if (start < 0) enter = end < 0 ? 2 : std::max(enter, start / (start - end));
      if (end < 0 && start >= 0) leave = std::min(leave, start / (start - end));
    }
    if (enter <= leave) return true;
  }
  return false;
}

Corners corners_of(const Stance& stance, const Triangle& face) {
  return {stance.point_of(face[0]), stance.point_of(face[1]), stance.point_of(face[2])};
}

// Those that may cross themselves, or whose boxes meet one that matters.
std::vector<bool> suspect_pieces(const Network& network, const Stance& stance,
                                 const std::function<bool(std::uint32_t, std::uint32_t)>& matters) {
  std::vector<bool> is_suspect;
  std::vector<geometry::NumberedBox> boxes;
  for (const Piece& piece : network.pieces) {
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    for (std::uint32_t node = piece.surface.first; node < piece.surface.end; ++node) {
      const glm::dvec3 point = stance.point_of(node);
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
    const auto number = static_cast<std::uint32_t>(boxes.size());
    boxes.push_back({low - stance.touching, high + stance.touching, number});
    is_suspect.push_back(matters(number, number));
  }
  geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
    if (matters(one, other)) is_suspect[one] = is_suspect[other] = true;
  });
  return is_suspect;
}

// With itself, in a way that matters.
bool may_start_tangled(const Scene& scene, std::size_t piece) {
  return piece < scene.cloths.size() && scene.cloths[piece].self_collision &&
         !std::holds_alternative<Sheet>(scene.cloths[piece].shape);
}

bool is_sliver(const Corners& at) {
  const double longest =
      std::max({glm::distance(at[0], at[1]), glm::distance(at[1], at[2]), glm::distance(at[2], at[0])});
  return glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) < sliver_share * longest * longest;
}

void mark_layers(Network& network, const Scene& scene, const Stance& start) {
  const auto may_be_layered = [&](std::uint32_t node) {
    return may_start_tangled(scene, network.piece_of(node));
  };
  std::vector<std::uint64_t> edges;
  for (const auto& [a, b, c] : start.faces)
    if (may_be_layered(a))
      edges.insert(edges.end(),
                   {geometry::edge_key(a, b), geometry::edge_key(b, c), geometry::edge_key(c, a)});
  std::ranges::sort(edges);
  const auto reach_of = [&](std::uint32_t node) { return layered_share * network.traits[node].cover; };
  std::vector<geometry::NumberedBox> boxes;
  for (std::uint32_t node = 0; node < network.size(); ++node)
    if (may_be_layered(node))
      boxes.push_back({start.point_of(node) - reach_of(node), start.point_of(node) + reach_of(node), node});
  geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
    if (network.piece_of(one) == network.piece_of(other) &&
        glm::distance(start.point_of(one), start.point_of(other)) < reach_of(one) + reach_of(other) &&
        !std::ranges::binary_search(edges, geometry::edge_key(one, other)))
      for (const std::uint32_t node : {one, other}) network.traits[node].marks |= layered_bit;
  });
}

}  // namespace

std::vector<std::uint32_t> find_crossings(const Network& network, const Stance& stance,
                                          const std::function<bool(std::uint32_t, std::uint32_t)>& matters) {
  const std::span<const Triangle> faces = stance.faces;
  const std::vector<bool> is_suspect = suspect_pieces(network, stance, matters);
  std::vector<geometry::NumberedBox> boxes;
  for (std::uint32_t face = 0; face < faces.size(); ++face) {
    if (!is_suspect[network.piece_of(faces[face][0])]) continue;
    const Corners at = corners_of(stance, faces[face]);
    boxes.push_back({glm::min(at[0], glm::min(at[1], at[2])) - stance.touching,
                     glm::max(at[0], glm::max(at[1], at[2])) + stance.touching, face});
  }
  std::vector<std::uint32_t> marks(faces.size());
  geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
    const std::array pieces{network.piece_of(faces[one][0]), network.piece_of(faces[other][0])};
    const std::uint32_t mark = pieces[0] == pieces[1] ? tangled_bit : crossed_bit;
    if ((marks[one] & marks[other] & mark) != 0 || !matters(pieces[0], pieces[1]) ||
        std::ranges::find_first_of(faces[one], faces[other]) != faces[one].end())
      return;
    const Corners first = corners_of(stance, faces[one]);
    const Corners second = corners_of(stance, faces[other]);
    if (reaches(first, second, stance.touching) || reaches(second, first, stance.touching))
      for (const std::uint32_t face : {one, other}) marks[face] |= mark;
  });
  return marks;
}

void mark_tangles(Network& network, const Scene& scene, std::span<const Triangle> faces, double touching) {
  const Stance start{faces,
                     [&](std::uint32_t node) { return network.contact_point(node) - network.starts.front(); },
                     touching};
  const std::vector<std::uint32_t> marks = find_crossings(
      network, start,
      [&](std::uint32_t one, std::uint32_t other) { return one != other || may_start_tangled(scene, one); });
  for (std::size_t face = 0; face < faces.size(); ++face) {
    const std::uint32_t piece = network.piece_of(faces[face][0]);
    network.pieces[piece].tangles += marks[face] != 0 ? 1 : 0;
    const bool is_thin = may_start_tangled(scene, piece) && is_sliver(corners_of(start, faces[face]));
    for (const std::uint32_t node : faces[face])
      network.traits[node].marks |= marks[face] | (is_thin ? tangled_bit : 0);
  }
  mark_layers(network, scene, start);
}

}  // namespace myriad::deformable
