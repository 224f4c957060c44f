#include "io/mesh/weld.hpp"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <utility>

#include "geometry/triangles.hpp"

namespace myriad::io {
namespace {

using geometry::to_glm;

constexpr double relative_tolerance = 1e-6;
constexpr double tolerances_per_cell = 16;
constexpr std::uint32_t none = ~0U;

bool move_alike(const SkinWeights& a, const SkinWeights& b) {
  const auto weight = [](const SkinWeights& skin, std::uint32_t joint) {
    float sum = 0;
    for (std::size_t slot = 0; slot < skin.joints.size(); ++slot)
      sum += skin.joints[slot] == joint ? skin.weights[slot] : 0;
    return sum;
  };
  return std::ranges::all_of(
      a.joints, [&](auto joint) { return std::abs(weight(a, joint) - weight(b, joint)) < 1e-3F; });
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
                (!mesh.animation || move_alike(mesh.animation->skin[vertex], mesh.animation->skin[other])))
              return other;
    next[vertex] = std::exchange(head_of(cell_of(at)), vertex);
    return vertex;
  };
  std::vector<std::uint32_t> twins(mesh.vertices.size());
  for (std::uint32_t vertex = 0; vertex < twins.size(); ++vertex) twins[vertex] = twin_of(vertex);
  return twins;
}

/// To the precision of a file's floats.
bool has_no_area(const MeshData& mesh, const Triangle& triangle) {
  const glm::dvec3 u = to_glm(mesh.vertices[triangle[1]]) - to_glm(mesh.vertices[triangle[0]]);
  const glm::dvec3 v = to_glm(mesh.vertices[triangle[2]]) - to_glm(mesh.vertices[triangle[0]]);
  return glm::length(glm::cross(u, v)) <=
         0x1p-23 * std::max({glm::dot(u, u), glm::dot(v, v), glm::dot(u - v, u - v)});
}

void remove_unused_vertices(MeshData& mesh) {
  std::vector<std::uint32_t> places(mesh.vertices.size(), none);
  for (const Triangle& triangle : mesh.triangles)
    for (const std::uint32_t vertex : triangle) places[vertex] = 0;
  std::uint32_t kept = 0;
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    if (places[vertex] == none) continue;
    mesh.vertices[kept] = mesh.vertices[vertex];
    if (mesh.animation) mesh.animation->skin[kept] = mesh.animation->skin[vertex];
    places[vertex] = kept++;
  }
  mesh.vertices.resize(kept);
  mesh.vertices.shrink_to_fit();
  if (mesh.animation) mesh.animation->skin.resize(kept);
  for (Triangle& triangle : mesh.triangles)
    for (std::uint32_t& vertex : triangle) vertex = places[vertex];
}

}  // namespace

std::size_t weld(MeshData& mesh) {
  const std::vector<std::uint32_t> twins = find_twins(mesh);
  for (Triangle& triangle : mesh.triangles)
    for (std::uint32_t& vertex : triangle) vertex = twins[vertex];
  const std::size_t dropped =
      std::erase_if(mesh.triangles, [&](const Triangle& triangle) { return has_no_area(mesh, triangle); });
  remove_unused_vertices(mesh);
  return dropped;
}

}  // namespace myriad::io
