#include "deformable/softening.hpp"

#include <algorithm>

#include "deformable/mesh_measures.hpp"

namespace myriad::deformable {
namespace {

// Slivers may halve the step that this share of the vertices could take.
constexpr double most_vertices = 0.95;
constexpr double outlying_rate = 4;

}  // namespace

Softening soften(std::span<const Triangle> faces, std::span<const Triangle> wings,
                 std::span<const FaceStiffness> stiffnesses, std::span<const float> masses, double limit) {
  Softening result{0, std::vector<float>(faces.size(), 1), std::vector<float>(faces.size())};
  const auto for_each_vertex = [&](std::size_t face, const auto& visit) {
    for (const std::uint32_t vertex : faces[face]) visit(vertex, stiffnesses[face].own);
    if (wings.empty()) return;
    for (const std::uint32_t vertex : wings[face]) visit(vertex, stiffnesses[face].wing);
  };
  std::vector<float> rates(masses.size());
  const auto measure = [&] {
    std::ranges::fill(rates, 0);
    for (std::size_t face = 0; face < faces.size(); ++face) {
      for_each_vertex(face, [&](std::uint32_t vertex, float stiffness) {
        rates[vertex] += result.factors[face] * stiffness / masses[vertex];
      });
    }
    for (std::size_t face = 0; face < faces.size(); ++face) {
      result.rates[face] = 0;
      for_each_vertex(face, [&](std::uint32_t vertex, float /*stiffness*/) {
        result.rates[face] = std::max(result.rates[face], rates[vertex]);
      });
    }
    result.rate = std::ranges::max(rates);
  };
  measure();
  const float usual = quantile(rates, most_vertices);
  const auto allowed = static_cast<float>(usual > 0 ? std::min(limit, outlying_rate * usual) : limit);
  if (result.rate <= allowed) return result;

  // The worst faces yield first, so that their neighbours need not.
  for (std::size_t face = 0; face < faces.size(); ++face) {
    float& factor = result.factors[face];
    for_each_vertex(face, [&](std::uint32_t vertex, float stiffness) {
      const float most = std::max(allowed, usual) / 2 * masses[vertex];
      if (rates[vertex] > std::max(allowed, usual) && factor * stiffness > most) factor = most / stiffness;
    });
  }
  measure();
  for (std::size_t face = 0; face < faces.size(); ++face)
    if (result.rates[face] > allowed) result.factors[face] *= allowed / result.rates[face];
  measure();
  return result;
}

}  // namespace myriad::deformable
