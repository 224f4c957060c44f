#include "io/mesh/weld.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "geometry/animation.hpp"

namespace myriad::io {
namespace {

using geometry::to_glm;

constexpr double relative_tolerance = 1e-6;
constexpr double tolerances_per_cell = 16;
constexpr std::uint32_t none = ~0U;

bool move_alike(const Animation& animation, std::size_t one, std::size_t other, double tolerance) {
  const auto weight = [&](std::size_t vertex, std::uint32_t joint) {
    float sum = 0;
    for (const auto& [joints, weights] : geometry::skin_of(animation, vertex))
      for (std::size_t slot = 0; slot < joints.size(); ++slot)
        sum += joints[slot] == joint ? weights[slot] : 0;
    return sum;
  };
  for (const SkinWeights& set : geometry::skin_of(animation, one))
    for (const std::uint32_t joint : set.joints)
      if (std::abs(weight(one, joint) - weight(other, joint)) >= 1e-3F) return false;
  const auto are_alike = [&](const MorphShift& a, const MorphShift& b) {
    return a.target == b.target &&
           glm::distance(std::bit_cast<glm::vec3>(a.shift), std::bit_cast<glm::vec3>(b.shift)) <= tolerance;
  };
  return std::ranges::equal(geometry::morphs_of(animation, one), geometry::morphs_of(animation, other),
                            are_alike);
}

/// For each vertex, the earlier one that stands for it, or itself.
std::vector<std::uint32_t> find_twins(const MeshData& mesh) {
  glm::dvec3 low = to_glm(mesh.vertices.front());
  glm::dvec3 high = low;
  for (const Vec3& vertex : mesh.vertices) {
    low = glm::min(low, to_glm(vertex));
    high = glm::max(high, to_glm(vertex));
  }
  const double tolerance = std::max(relative_tolerance * glm::distance(low, high), 1e-100);
  const auto cell_of = [&](const glm::dvec3& at) {
    return glm::uvec3((at - low) / (tolerances_per_cell * tolerance) + 1.5);
  };
  std::vector<std::uint32_t> heads(std::bit_ceil(mesh.vertices.size()), none);
  std::vector<std::uint32_t> next(mesh.vertices.size());
  const auto head_of = [&](const glm::uvec3& cell) -> std::uint32_t& {
    const std::uint64_t key = (std::uint64_t{cell.x} << 40U) + (std::uint64_t{cell.y} << 20U) + cell.z;
    const std::uint64_t mixed = key * 0x9E3779B97F4A7C15U;
    return heads[((mixed ^ mixed >> 32U) * 0x9E3779B97F4A7C15U >> 32U) % heads.size()];
  };
  const auto twin_of = [&](std::uint32_t vertex) {
    const glm::dvec3 at = to_glm(mesh.vertices[vertex]);
    const glm::uvec3 first = cell_of(at - tolerance);
    const glm::uvec3 last = cell_of(at + tolerance);
    for (std::uint32_t z = first.z; z <= last.z; ++z)
      for (std::uint32_t y = first.y; y <= last.y; ++y)
        for (std::uint32_t x = first.x; x <= last.x; ++x)
          for (std::uint32_t other = head_of({x, y, z}); other != none; other = next[other])
            if (glm::distance(at, to_glm(mesh.vertices[other])) <= tolerance &&
                (!mesh.animation || move_alike(*mesh.animation, vertex, other, tolerance)))
              return other;
    next[vertex] = std::exchange(head_of(cell_of(at)), vertex);
    return vertex;
  };
  std::vector<std::uint32_t> twins(mesh.vertices.size());
  for (std::uint32_t vertex = 0; vertex < twins.size(); ++vertex) twins[vertex] = twin_of(vertex);
  return twins;
}

}  // namespace

std::vector<std::uint32_t> join_twins(MeshData& mesh) {
  std::vector<std::uint32_t> twins = find_twins(mesh);
  for (Triangle& triangle : mesh.triangles)
    for (std::uint32_t& vertex : triangle) vertex = twins[vertex];
  return twins;
}

std::vector<std::uint32_t> remove_unused_vertices(MeshData& mesh) {
  std::vector<bool> is_used(mesh.vertices.size());
  for (const Triangle& triangle : mesh.triangles)
    for (const std::uint32_t vertex : triangle) is_used[vertex] = true;
  std::vector<std::uint32_t> places(is_used.size());
  std::vector<Vec3> vertices;
  std::vector<SkinWeights> skin;
  std::vector<MorphShift> morphs;
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    if (is_used[vertex]) vertices.push_back(mesh.vertices[vertex]);
    places[vertex] = std::max<std::size_t>(vertices.size(), 1) - 1;
    if (!is_used[vertex] || !mesh.animation) continue;
    std::ranges::copy(geometry::skin_of(*mesh.animation, vertex), std::back_inserter(skin));
    for (const MorphShift& morph : geometry::morphs_of(*mesh.animation, vertex))
      morphs.push_back({places[vertex], morph.target, morph.shift});
  }
  mesh.vertices = std::move(vertices);
  if (mesh.animation)
    std::tie(mesh.animation->skin, mesh.animation->morphs) = std::pair(std::move(skin), std::move(morphs));
  for (Triangle& triangle : mesh.triangles)
    for (std::uint32_t& vertex : triangle) vertex = places[vertex];
  return places;
}

}  // namespace myriad::io
