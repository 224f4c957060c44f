#include <algorithm>
#include <glm/geometric.hpp>

#include "deformable/contacts/stars.hpp"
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
  for (int edge = 0; edge < 3; ++edge) {
    const glm::dvec3& from = edges[edge];
    const glm::dvec3& to = edges[(edge + 1) % 3];
    // The part of the edge that lies on the inner side of the face's two sides and three rims.
    double enter = 0;
    double leave = 1;
    for (int side = 0; side < 5; ++side) {
      glm::dvec3 inwards = side == 3 ? normal : -normal;
      if (side < 3) inwards = glm::normalize(glm::cross(normal, face[(side + 1) % 3] - face[side]));
      const double start = glm::dot(from - face[side % 3], inwards) + touching;
      const double end = glm::dot(to - face[side % 3], inwards) + touching;
      if (start < 0) enter = end < 0 ? 2 : std::max(enter, start / (start - end));
      if (end < 0 && start >= 0) leave = std::min(leave, start / (start - end));
    }
    if (enter <= leave) return true;
  }
  return false;
}

class Marker {
 public:
  Marker(Network& network, const Scene& scene)
      : network_(&network), scene_(&scene), origin_(network.starts.front()) {}

  void mark_crossings(std::span<const Triangle> faces, double touching) {
    std::vector<geometry::NumberedBox> boxes;
    const std::vector<bool> is_suspect = suspect_pieces(touching);
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
      if (!is_suspect[piece_of(faces[face][0])]) continue;
      const Corners at = corners_of(faces[face]);
      boxes.push_back({glm::min(at[0], glm::min(at[1], at[2])) - touching,
                       glm::max(at[0], glm::max(at[1], at[2])) + touching, face});
      const double longest =
          std::max({glm::distance(at[0], at[1]), glm::distance(at[1], at[2]), glm::distance(at[2], at[0])});
      if (glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) < sliver_share * longest * longest)
        mark(faces[face], tangled_bit);
    }
    std::vector<bool> is_crossed(faces.size());
    geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
      const std::uint32_t piece = piece_of(faces[one][0]);
      if (piece == piece_of(faces[other][0]) && !may_start_crossed(piece)) return;
      if ((is_crossed[one] && is_crossed[other]) ||
          std::ranges::find_first_of(faces[one], faces[other]) != faces[one].end())
        return;
      const Corners first = corners_of(faces[one]);
      const Corners second = corners_of(faces[other]);
      if (reaches(first, second, touching) || reaches(second, first, touching))
        is_crossed[one] = is_crossed[other] = true;
    });
    for (std::size_t face = 0; face < faces.size(); ++face) {
      if (!is_crossed[face]) continue;
      mark(faces[face], tangled_bit);
      ++network_->pieces[piece_of(faces[face][0])].tangles;
    }
  }

  void mark_layers(std::span<const Triangle> faces) {
    std::vector<std::uint64_t> edges;
    for (const auto& [a, b, c] : faces)
      if (may_start_crossed(piece_of(a)))
        edges.insert(edges.end(),
                     {geometry::edge_key(a, b), geometry::edge_key(b, c), geometry::edge_key(c, a)});
    std::ranges::sort(edges);
    const auto reach_of = [&](std::uint32_t node) { return layered_share * network_->traits[node].cover; };
    std::vector<geometry::NumberedBox> boxes;
    for (std::uint32_t node = 0; node < network_->size(); ++node)
      if (may_start_crossed(piece_of(node)))
        boxes.push_back({point_of(node) - reach_of(node), point_of(node) + reach_of(node), node});
    geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
      if (piece_of(one) == piece_of(other) &&
          glm::distance(point_of(one), point_of(other)) < reach_of(one) + reach_of(other) &&
          !std::ranges::binary_search(edges, geometry::edge_key(one, other)))
        mark({one, other, other}, layered_bit);
    });
  }

 private:
  std::uint32_t piece_of(std::uint32_t node) const { return network_->nodes[node].w; }
  glm::dvec3 point_of(std::uint32_t node) const { return network_->contact_point(node) - origin_; }
  Corners corners_of(const Triangle& face) const {
    return {point_of(face[0]), point_of(face[1]), point_of(face[2])};
  }

  void mark(const Triangle& nodes, std::uint32_t bit) {
    for (const std::uint32_t node : nodes) network_->traits[node].marks |= bit;
  }

  // With itself, in a way that matters.
  bool may_start_crossed(std::size_t piece) const {
    return piece < scene_->cloths.size() && scene_->cloths[piece].self_collision &&
           !std::holds_alternative<Sheet>(scene_->cloths[piece].shape);
  }

  std::vector<bool> suspect_pieces(double touching) const {
    std::vector<bool> is_suspect;
    std::vector<geometry::NumberedBox> boxes;
    for (const Piece& piece : network_->pieces) {
      glm::dvec3 low(HUGE_VAL);
      glm::dvec3 high(-HUGE_VAL);
      for (std::uint32_t node = piece.surface.first; node < piece.surface.end; ++node) {
        low = glm::min(low, point_of(node));
        high = glm::max(high, point_of(node));
      }
      boxes.push_back({low - touching, high + touching, static_cast<std::uint32_t>(boxes.size())});
      is_suspect.push_back(may_start_crossed(is_suspect.size()));
    }
    geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
      is_suspect[one] = is_suspect[other] = true;
    });
    return is_suspect;
  }

  Network* network_;
  const Scene* scene_;
  glm::dvec3 origin_;
};

}  // namespace

void mark_tangles(Network& network, const Scene& scene, std::span<const Triangle> faces, double touching) {
  Marker marker(network, scene);
  marker.mark_crossings(faces, touching);
  marker.mark_layers(faces);
}

}  // namespace myriad::deformable
