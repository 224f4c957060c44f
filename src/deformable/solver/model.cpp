#include "deformable/solver/model.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

#include "collision/model.hpp"
#include "deformable/cloth.hpp"
#include "deformable/contacts/stars.hpp"
#include "deformable/contacts/tangles.hpp"
#include "deformable/implicit/levels.hpp"
#include "deformable/soft_body.hpp"
#include "deformable/solver/storage.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

using geometry::to_glm;

constexpr double least_speed = 2;                // m/s
constexpr double greatest_speed = 50;            // m/s
constexpr double interval_limit = 4e-3;          // s
constexpr double substep_limit = 1e-3;           // s
constexpr double substeps_per_bending_step = 8;  // At most; with more, the slow forces excite the membrane
constexpr double substeps_per_interval = 64;     // At most
constexpr double substeps_with_bodies = 8;       // At most
constexpr double edges_per_interval = 3;         // That a node may travel at the expected speed
constexpr double whip_share = 2;                 // Of the wind's speed, that the end of a flag reaches
constexpr double damping_per_interval = 0.1;
constexpr double touching_share =
    1e-6;  // Of the domain's width; see TOUCHING in "deformable/contacts/pair.wgsl"

double speed_of(const Motion& motion) {
  double speed = glm::length(to_glm(motion.velocity)) +
                 2 * std::numbers::pi * motion.frequency * glm::length(to_glm(motion.amplitude));
  for (std::size_t row = 1; row < motion.table.size(); ++row) {
    const Keyframe& from = motion.table[row - 1];
    const Keyframe& to = motion.table[row];
    speed =
        std::max(speed, glm::distance(to_glm(from.position), to_glm(to.position)) / (to.time - from.time));
  }
  return speed;
}

// That of a fall to the bottom of the domain, from the highest speed that anything is given.
double speed_to_expect(const Scene& scene, const Network& network) {
  double given = 0;
  for (const Piece& piece : network.pieces)
    given = std::max(
        {given, glm::length(piece.velocity), whip_share * glm::length(glm::dvec3(piece.material.wind))});
  for (const Body& body : scene.bodies) given = std::max(given, glm::length(to_glm(body.velocity)));
  for (const Collider& collider : scene.colliders)
    if (collider.motion) given = std::max(given, speed_of(*collider.motion));
  const glm::dvec3 gravity = to_glm(scene.simulation.gravity);
  const glm::dvec3 lowest = glm::max(gravity * to_glm(scene.domain.min), gravity * to_glm(scene.domain.max));
  double fall = 0;
  for (const glm::dvec3& start : network.starts)
    fall = std::max(fall, lowest.x + lowest.y + lowest.z - glm::dot(gravity, start));
  return std::clamp(std::sqrt(given * given + 2 * fall), least_speed, greatest_speed);
}

// A body, as what it lies on feels it.
struct Weight {
  explicit Weight(const Body& body) {
    const Box box = geometry::box_around(body.shape);
    const glm::dvec3 size = to_glm(box.max) - to_glm(box.min);
    mass = body.mass.value_or(body.density * size.x * size.y * size.z / 2);
    area = std::max({size.x * size.y, size.y * size.z, size.z * size.x});
  }

  double mass;  ///< kg
  double area;  ///< m^2
};

// A body answers only once in a time step. The lighter it is beside the nodes that it may lie on, and the
// stiffer those are, the sooner it must.
double interval_for(const Weight& body, const Piece& piece, double substep) {
  const double covered = piece.surface_density * body.area;
  return std::min(substep * std::min(substeps_with_bodies, std::sqrt(4 + body.mass / covered)),
                  0.5 * std::sqrt((body.mass + covered) / piece.stiffness));
}

// A contact is only as stiff as its lighter side allows, and must stop the heavier within about the
// thickness.
double substep_for_contacts(const Scene& scene, const Network& network, double speed) {
  double substep = substep_limit;
  double lightest = HUGE_VAL;
  double heaviest = 0;
  for (const Piece& piece : network.pieces) {
    substep = std::min(substep, std::clamp(piece.thickness, piece.edge / 16, piece.edge / 4) / speed);
    lightest = std::min(lightest, piece.surface_density);
    heaviest = std::max(heaviest, piece.surface_density);
  }
  for (const Body& body : scene.bodies) heaviest = std::max(heaviest, Weight(body).mass / Weight(body).area);
  return substep * std::max(std::sqrt(lightest / heaviest), 0.25);
}

// The greatest whole multiple of `part` up to `limit`. If there is none, `part` is cut down to the limit.
double multiple_up_to(double limit, double& part) {
  part = std::min(part, limit);
  return part * std::floor(limit / part * (1 + 1e-6));
}

void choose_steps(Model& model, const Scene& scene, const Network& network) {
  double substep =
      scene.simulation.solid_step.value_or(substep_for_contacts(scene, network, model.expected_speed));
  double bending_step = HUGE_VAL;
  double interval = interval_limit;
  for (const Piece& piece : network.pieces) {
    substep = std::min(substep, piece.longest_substep);
    bending_step = std::min(bending_step, piece.longest_bending_step);
    interval = std::min({interval, edges_per_interval * piece.edge / model.expected_speed,
                         damping_per_interval / piece.material.damping});
  }
  // A plane goes on as it began, and a limb does not.
  if (std::ranges::any_of(scene.colliders, collision::animation_of)) interval /= 2;
  if (scene.simulation.solid_step) interval = std::max(interval, substep);
  interval = std::min(interval, substep * substeps_per_interval);
  for (const Body& body : scene.bodies) {
    const Weight weight(body);
    for (const Piece& piece : network.pieces) {
      interval = std::min(interval, interval_for(weight, piece, substep));
      model.least_mass_ratio =
          std::min(model.least_mass_ratio, weight.mass / (piece.surface_density * weight.area));
    }
  }
  model.longest_bending_step = multiple_up_to(
      std::min({std::max(bending_step, substep), interval, substeps_per_bending_step * substep}), substep);
  model.longest_substep = substep;
  model.longest_interval = multiple_up_to(interval, model.longest_bending_step);
}

// The cloths' vertices and the soft bodies' proxies, with the cloths' faces first.
void prepare_contacts(Network& network, const Scene& scene, const Model& model) {
  geometry::Triangles nodes = model.surface;
  std::ranges::rotate(nodes.faces, nodes.faces.begin() + static_cast<std::ptrdiff_t>(model.soft_faces));
  mark_tangles(network, scene, nodes.faces, model.touching);
  add_stars(network, nodes);
}

void append_faces(geometry::Triangles& surface, std::span<const Triangle> faces, std::uint32_t first) {
  for (const auto& [a, b, c] : faces) surface.faces.push_back({first + a, first + b, first + c});
}

}  // namespace

Model::Model(const Scene& scene) {
  if (scene.simulation.dimensions != 3)
    throw SceneError(scene.cloths.empty() ? "soft_bodies" : "cloths", "need simulation.dimensions = 3");
  const auto built = std::make_shared<Network>();
  network = built;
  for (std::size_t index = 0; index < scene.cloths.size(); ++index) add_cloth(*built, scene, index);
  surface.vertices = built->starts;
  for (const geometry::Triangles& skin : add_soft_bodies(*built, scene)) {
    append_faces(surface, skin.faces, static_cast<std::uint32_t>(surface.vertices.size()));
    surface.vertices.insert(surface.vertices.end(), skin.vertices.begin(), skin.vertices.end());
  }
  soft_faces = surface.faces.size();
  surface.faces.reserve(soft_faces + built->faces.size());
  for (const Piece& cloth : std::span(built->pieces).first(scene.cloths.size()))
    append_faces(surface, cloth.shown_faces, cloth.surface.first);
  expected_speed = speed_to_expect(scene, *built);
  choose_steps(*this, scene, *built);
  touching = touching_share * glm::distance(to_glm(scene.domain.min), to_glm(scene.domain.max));
  if (built->can_meet()) prepare_contacts(*built, scene, *this);
  levels = std::make_shared<const std::vector<CoarseLevel>>(
      built->needs_levels(longest_substep, longest_bending_step) ? levels_for(*built, longest_substep)
                                                                 : std::vector<CoarseLevel>());
  built->springs = std::vector<Spring>();
  gpu_bytes = Storage::bytes_for(scene, *this);
}

}  // namespace myriad::deformable
