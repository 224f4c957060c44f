// The rows of "deformable/hinges.wgsl".
//
// A face's curvature is the sum over its edges of 2 angle / (h + h') t t^T, where t is the edge's normal in
// the face and h and h' are the heights of the faces on both sides. Its energy is B A |curvature|^2 / 2.

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include "deformable/cloth.hpp"

namespace myriad::deformable {
namespace {

constexpr std::uint32_t no_corner = 0xFFFFFFFF;
// Of a face's bound times the square of its longest edge, which is 16 for half a square. A sliver would have
// no end to it.
constexpr double stiffest_hinges = 1000;
// The share of the vertices that need no help with a bending step.
constexpr double most_vertices = 0.95;

using Pattern = std::array<gpu::Row, 5>;

// The corner that faces the same edge from its other side, unless more than two faces meet there.
std::uint32_t corner_beyond(const Fabric& fabric, std::uint32_t corner) {
  const geometry::Triangles& mesh = fabric.mesh();
  const std::uint32_t start = vertex_after(mesh, corner, 1);
  const std::uint32_t end = vertex_after(mesh, corner, 2);
  const bool from_start = fabric.fans.around(start).size() <= fabric.fans.around(end).size();
  std::uint32_t beyond = no_corner;
  int faces = 0;
  for (const std::uint32_t other : fabric.fans.around(from_start ? start : end)) {
    for (const std::uint32_t ahead : {1U, 2U}) {
      if (vertex_after(mesh, other, ahead) != (from_start ? end : start)) continue;
      ++faces;
      if ((ahead == 2) == from_start) beyond = other - other % 4 + (other % 4 + 3 - ahead) % 3;
    }
  }
  return faces == 2 ? beyond : no_corner;
}

bool is_clamped(const Network& network, const Fabric& fabric, std::size_t face) {
  return std::ranges::all_of(fabric.mesh().faces[face], [&](std::uint32_t vertex) {
    return network.is_pinned(network.pieces.back().surface.first + vertex);
  });
}

/// What a face adds to the stiffness of each of its vertices, and of each beyond its edges.
struct FaceStiffness {
  float own = 0;
  float wing = 0;
};

struct Hinges {
  glm::dmat3 stiffness{0};  ///< Per N m
  glm::dvec3 rest_angles{0};
  double twice_area = 0;
  FaceStiffness bound{};
};

// Gershgorin's bound. `slopes` holds what each angle gains as the face's own vertices are lifted, and
// `wing_slopes` as its wing is.
FaceStiffness bound_of(const glm::dmat3& stiffness, const glm::dmat3& slopes, const glm::dvec3& wing_slopes) {
  const glm::dmat3 mixed = slopes * stiffness;
  const glm::dmat3 own = mixed * glm::transpose(slopes);
  glm::dvec3 own_sums(0);
  glm::dvec3 wing_sums(0);
  for (int index = 0; index < 3; ++index) {
    const glm::dvec3 terms = glm::abs(mixed[index] * wing_slopes[index]);
    own_sums += glm::abs(own[index]) + terms;
    wing_sums += glm::abs(stiffness[index] * wing_slopes[index] * wing_slopes);
    wing_sums[index] += terms.x + terms.y + terms.z;
  }
  return {static_cast<float>(std::max({own_sums.x, own_sums.y, own_sums.z})),
          static_cast<float>(std::max({wing_sums.x, wing_sums.y, wing_sums.z}))};
}

Hinges hinges_of(const Network& network, const Fabric& fabric, std::size_t face, const Triangle& beyond) {
  const geometry::Triangles& mesh = fabric.mesh();
  const glm::dmat3 edges = edges_of(mesh, face);
  const glm::dvec3 normal = glm::cross(edges[1], edges[2]);
  Hinges hinges{.twice_area = glm::length(normal)};
  if (is_clamped(network, fabric, face)) return hinges;

  glm::dmat3 directions(0);
  glm::dmat3 slopes(0);
  glm::dvec3 wing_slopes(0);
  glm::dvec3 shares(0);
  for (int edge = 0; edge < 3; ++edge) {
    const double length = glm::length(edges[edge]);
    directions[edge] = edges[edge] / length;
    const std::uint32_t corner = beyond.at(edge);
    if (corner == no_corner) continue;
    const int start = (edge + 1) % 3;
    const glm::dvec3 wing =
        mesh.vertices[vertex_after(mesh, corner, 0)] - mesh.vertices[mesh.faces[face].at(start)];
    const glm::dvec3 other = glm::cross(wing, edges[edge]);
    const double other_area = glm::length(other);
    hinges.rest_angles[edge] = std::atan2(glm::dot(normal, wing) * length, glm::dot(normal, other));
    // A clamped face takes none of the angle, so the clamp lies at the last pinned vertices.
    shares[edge] =
        2 * length / (hinges.twice_area + (is_clamped(network, fabric, corner / 4) ? 0 : other_area));
    wing_slopes[edge] = length / other_area;
    slopes[edge] = directions[edge] * edges / hinges.twice_area;
    const double foot = glm::dot(wing, directions[edge]) / length;
    slopes[edge][start] -= (1 - foot) * wing_slopes[edge];
    slopes[edge][(edge + 2) % 3] -= foot * wing_slopes[edge];
  }
  const glm::dmat3 cosines = glm::transpose(directions) * directions;
  glm::dmat3 products = glm::matrixCompMult(cosines, cosines);
  // A free edge bends until it bears no moment.
  for (int edge = 0; edge < 3; ++edge) {
    if (beyond.at(edge) == no_corner && products[edge][edge] > 1e-12)
      products -= glm::outerProduct(products[edge], products[edge]) / products[edge][edge];
  }
  hinges.stiffness =
      glm::matrixCompMult(products, glm::outerProduct(shares, shares)) * (hinges.twice_area / 2);
  const FaceStiffness bound = bound_of(hinges.stiffness, slopes, wing_slopes);
  const double square =
      std::max({glm::dot(edges[0], edges[0]), glm::dot(edges[1], edges[1]), glm::dot(edges[2], edges[2])});
  const auto factor = static_cast<float>(stiffest_hinges /
                                         std::max(square * std::max(bound.own, bound.wing), stiffest_hinges));
  hinges.stiffness *= factor;
  hinges.bound = {factor * bound.own, factor * bound.wing};
  return hinges;
}

// A sheet has two kinds of face in turn.
std::uint32_t row_for(const Pattern& pattern, std::vector<gpu::Row>& rows) {
  for (std::size_t back = pattern.size(); back <= std::min(2 * pattern.size(), rows.size());
       back += pattern.size()) {
    if (std::ranges::equal(pattern, std::span(rows).last(back).first(pattern.size())))
      return static_cast<std::uint32_t>(rows.size() - back);
  }
  rows.insert(rows.end(), pattern.begin(), pattern.end());
  return static_cast<std::uint32_t>(rows.size() - pattern.size());
}

}  // namespace

void add_hinges(Network& network, const Fabric& fabric) {
  const geometry::Triangles& mesh = fabric.mesh();
  std::vector<Triangle> beyond(mesh.faces.size());
  std::vector<Triangle> wings(mesh.faces.size());
  Piece& piece = network.pieces.back();
  const auto bend = static_cast<float>(fabric.cloth->bend_stiffness);
  std::vector<float> rates(mesh.vertices.size());  // Per N m
  // The membrane's, which are three for each face.
  auto spring = network.springs.end() - 3 * std::ssize(mesh.faces);
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    for (std::uint32_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t corner = beyond[face].at(edge) = corner_beyond(fabric, 4 * face + edge);
      wings[face].at(edge) = vertex_after(mesh, corner == no_corner ? 4 * face + edge : corner, 0);
    }
    const FaceStiffness bound = hinges_of(network, fabric, face, beyond[face]).bound;
    for (std::uint32_t edge = 0; edge < 3; ++edge) {
      rates[mesh.faces[face].at(edge)] += bound.own;
      rates[wings[face].at(edge)] += bound.wing;
      (spring++)->stiffness += bend * (bound.own + bound.wing) / 4;
    }
  }
  for (std::uint32_t node = piece.surface.first; node < piece.surface.end; ++node) {
    float& rate = rates[node - piece.surface.first];
    network.traits[node].bending = bend * rate;
    rate = network.is_pinned(node) ? 0 : rate / network.mass_of(node);
  }
  piece.longest_bending_step = std::sqrt(stable_bending_product / (bend * quantile(rates, most_vertices)));

  network.faces.reserve(network.faces.size() + mesh.faces.size());
  for (std::uint32_t face = 0; face < mesh.faces.size(); ++face) {
    const Hinges hinges = hinges_of(network, fabric, face, beyond[face]);
    const glm::dmat3& stiffness = hinges.stiffness;
    const double scale = stiffness[0][0] + stiffness[1][1] + stiffness[2][2];
    const Triangle& own = mesh.faces[face];
    Pattern pattern{gpu::Row(0, 0, 0, network.pieces.size() - 1),
                    gpu::Row(0, 0, 0, bits_of(hinges.twice_area)),
                    gpu::row_of(snapped({stiffness[0][0], stiffness[1][1], stiffness[2][2], 0}, scale)),
                    gpu::row_of(snapped({stiffness[1][2], stiffness[2][0], stiffness[0][1], 0}, scale)),
                    gpu::row_of(snapped({hinges.rest_angles, 0}, 1))};
    float rate = 0;
    for (int edge = 0; edge < 3; ++edge) {
      rate = std::max({rate, rates[own.at(edge)], rates[wings[face].at(edge)]});
      pattern[0][edge] = wings[face].at(edge) - own[0];
      pattern[1][edge] = beyond[face].at(edge) == no_corner ? 0 : beyond[face].at(edge) - 4 * face;
    }
    pattern[2].w = rate > 0 ? bits_of(1 / rate) : 0;
    network.faces.emplace_back(glm::uvec3(own[0], own[1], own[2]) + piece.surface.first,
                               row_for(pattern, network.hinges));
  }
}

}  // namespace myriad::deformable
