#include "deformable/cloth.hpp"

#include <fmt/format.h>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "geometry/edges.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

using geometry::to_glm;
using geometry::Triangles;

// How far a wave may go in a substep: a share of the cloth's width, and a number of its edges. The levels
// cannot turn or bend a curved cloth, so folds that are smaller than this way seem to have too much inertia.
constexpr double widths_per_substep = 0.125;
constexpr double edges_per_substep = 6;
// s. Above this, substeps are cheap enough to be half as long as that allows.
constexpr double ample_substep = 1.0 / 4000;
// Of a ball of the same volume and area. At twice this, a pressure that does not fall as it swells would
// burst it.
constexpr double greatest_inflation = 0.125;

Material material_of(const Cloth& cloth, const Simulation& simulation, double area, double spacing) {
  const bool has_air = simulation.gravity != Vec3{} || cloth.wind != Vec3{};
  const double euler_load = std::pow(std::numbers::pi / spacing, 2) * cloth.bend_stiffness;
  Material material;
  material.wind = to_glm(cloth.wind);
  material.size = static_cast<float>(std::sqrt(area));
  material.air_density = has_air ? static_cast<float>(cloth.air_density) : 0;
  material.areal_density = static_cast<float>(cloth.areal_density);
  material.shear_ratio =
      cloth.shear_stiffness ? static_cast<float>(*cloth.shear_stiffness / cloth.stretch_stiffness) : 0.5F;
  material.buckling_strain = static_cast<float>(std::min(euler_load / cloth.stretch_stiffness, 1.0));
  material.bend_stiffness = static_cast<float>(cloth.bend_stiffness);
  material.damping = static_cast<float>(cloth.damping);
  material.root_friction = static_cast<float>(std::sqrt(cloth.friction));
  material.stretch_stiffness = static_cast<float>(cloth.stretch_stiffness);
  material.pressure = static_cast<float>(cloth.pressure);
  material.tear_strain = static_cast<float>(cloth.tear_strain.value_or(0));
  material.meets_itself = cloth.self_collision ? 1 : 0;
  return material;
}

// A vertex of no face is left a mass, and falls on its own.
std::vector<float> masses_of(const Triangles& mesh, double areal_density, double spacing) {
  std::vector<float> masses(mesh.vertices.size());
  for (std::size_t face = 0; face < mesh.faces.size(); ++face) {
    const auto third = static_cast<float>(areal_density * glm::length(normal_of(mesh, face)) / 6);
    for (const std::uint32_t vertex : mesh.faces[face]) masses[vertex] += third;
  }
  std::ranges::replace(masses, 0.0F, static_cast<float>(1e-6 * areal_density * spacing * spacing));
  return masses;
}

void check_pressure(const Cloth& cloth, const Triangles& mesh, const std::string& key) {
  if (cloth.pressure == 0) return;
  if (const std::size_t open = geometry::count_open_edges(mesh); open > 0)
    throw SceneError(key + ".pressure",
                     fmt::format("needs a closed shape, and this one has {} open edges", open));
  // A wall inside it would be pushed from one side only, and would drive the cloth along.
  std::size_t forks = 0;
  geometry::for_each_edge(mesh, [&](std::span<const geometry::HalfEdge> halves) {
    const auto rising = std::ranges::count_if(halves, [](const auto& half) { return half.from < half.to; });
    forks += 2 * rising != std::ssize(halves) ? 1 : 0;
  });
  if (forks > 0)
    throw SceneError(key + ".pressure",
                     fmt::format("needs a shape whose faces all part its inside from the outside, and at {} "
                                 "edges this one's do not; remove any walls inside it",
                                 forks));
  const double radius = std::sqrt(area_of(mesh) / (4 * std::numbers::pi));
  const double most = 2 * greatest_inflation * cloth.stretch_stiffness / radius;
  if (cloth.pressure > most)
    throw SceneError(
        key + ".pressure",
        fmt::format("would burst the cloth; at this stretch_stiffness it holds {:.3g} Pa", most));
}

// s; for a way of so many metres, by stretch and by bending.
glm::dvec2 crossing_times(const Cloth& cloth, double way) {
  const double stiffest = std::max(cloth.stretch_stiffness, 2 * cloth.shear_stiffness.value_or(0));
  return {way * std::sqrt(cloth.areal_density / stiffest),
          0.05 * way * way * std::sqrt(cloth.areal_density / cloth.bend_stiffness)};
}

Cloth softened(Cloth cloth, double way, std::optional<double> substep) {
  if (!substep) return cloth;
  const glm::dvec2 shares = glm::min(crossing_times(cloth, way) / *substep, 1.0);
  cloth.stretch_stiffness *= shares.x * shares.x;
  if (cloth.shear_stiffness) *cloth.shear_stiffness *= shares.x * shares.x;
  cloth.bend_stiffness *= shares.y * shares.y;
  return cloth;
}

double longest_substep_of(const Cloth& cloth, const Network& network, double way, bool is_chosen) {
  const Piece& piece = network.pieces.back();
  const glm::dvec2 times = crossing_times(cloth, way);
  double longest = std::min(times.x, times.y);
  if (!is_chosen) longest = std::clamp(ample_substep, longest / 2, longest);
  // The levels would go on joining what has torn apart, so such a cloth must do without them.
  for (std::uint32_t node = piece.surface.first; cloth.tear_strain && node < piece.surface.end; ++node) {
    const NodeTraits& own = network.traits[node];
    const double stiffness = 0.55 * fine_margin * own.membrane + 2 * (own.bending + own.constant);
    longest = std::min(longest, std::sqrt(network.mass_of(node) / (stiffness * stable_square(1))));
  }
  return longest;
}

}  // namespace

void add_cloth(Network& network, const Scene& scene, std::size_t index) {
  const std::string key = fmt::format("cloths[{}]", index);
  ClothMesh whole(scene.cloths[index], network, key);
  Triangles& mesh = whole.surface;
  const auto vertices = static_cast<std::uint32_t>(mesh.vertices.size());
  const double area = area_of(mesh);
  const double spacing = std::sqrt(area / vertices);
  // On a square grid a cover is half a diagonal.
  const std::vector<float> covers = covering_radii(mesh);
  const double short_edge = std::max(std::numbers::sqrt2 * quantile(covers, 0.25), spacing / 100);
  const double way = std::min(widths_per_substep * width_of(mesh), edges_per_substep * short_edge);
  const Cloth cloth = softened(scene.cloths[index], way, scene.simulation.solid_step);
  check_pressure(cloth, mesh, key);
  const auto number = static_cast<std::uint32_t>(network.pieces.size());
  Piece& piece = network.pieces.emplace_back();
  piece.name = cloth.name;
  piece.key = key;
  piece.material = material_of(cloth, scene.simulation, area, spacing);
  piece.material.anchor = network.size();
  piece.velocity = to_glm(cloth.velocity);
  piece.surface = {network.size(), network.size() + vertices};
  piece.shown_points = vertices;
  piece.layout = whole.layout;
  piece.first_face = static_cast<std::uint32_t>(network.faces.size());
  piece.surface_density = cloth.areal_density;
  piece.stiffness = cloth.stretch_stiffness;

  const auto thickness_at = [&](double edge) {
    return cloth.thickness.value_or(cloth.relative_thickness * edge);
  };
  piece.edge = short_edge;
  piece.thickness = thickness_at(piece.edge);
  PinFinder pins(scene.cloths[index].pin, std::sqrt(area), key);
  pins.number(whole.numbering, whole.lineage);
  const std::vector<float> masses = masses_of(mesh, cloth.areal_density, spacing);
  for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
    const float cover = std::max(covers[vertex], static_cast<float>(spacing / 100));
    network.add_node(
        number, mesh.vertices[vertex], masses[vertex],
        {.radius = static_cast<float>(thickness_at(std::numbers::sqrt2 * cover) / 2), .cover = cover},
        pins.at(mesh.vertices[vertex], vertex));
  }
  pins.require_all_used();
  const Fabric fabric{&cloth, &whole, Fans(mesh), scene.simulation.up};
  add_membrane(network, fabric);
  add_hinges(network, fabric);
  add_seams(network, fabric);
  piece.longest_substep = longest_substep_of(cloth, network, way, scene.simulation.solid_step.has_value());
  piece.shown_faces = std::move(mesh.faces);
}

}  // namespace myriad::deformable
