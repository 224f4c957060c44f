#include "deformable/model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>
#include <ranges>

#include "collision/model.hpp"
#include "deformable/cloth.hpp"
#include "deformable/soft_body.hpp"
#include "deformable/storage.hpp"
#include "myriad/error.hpp"

namespace myriad::deformable {
namespace {

using geometry::to_glm;

constexpr double least_speed = 2;                // m/s
constexpr double greatest_speed = 50;            // m/s
constexpr double interval_limit = 4e-3;          // s
constexpr double substeps_per_bending_step = 8;  // At most; with more, the slow forces excite the membrane
constexpr double substeps_per_interval = 64;     // At most
constexpr double substeps_with_bodies = 8;       // At most
constexpr double intervals_per_search = 4;       // At most
constexpr double damping_per_interval = 0.1;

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
    given = std::max({given, glm::length(piece.velocity), glm::length(glm::dvec3(piece.material.wind))});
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

// A body answers only once in a time step. The lighter it is beside the nodes that it may lie on, the sooner
// it must.
double most_substeps(const Scene& scene, const Network& network) {
  const double surface_density =
      std::ranges::max(network.pieces | std::views::transform(&Piece::surface_density));
  double most = substeps_per_interval;
  for (const Body& body : scene.bodies) {
    const Box box = geometry::box_around(body.shape);
    const glm::dvec3 size = to_glm(box.max) - to_glm(box.min);
    const double density = body.mass ? *body.mass / (size.x * size.y * size.z) : body.density;
    const double mass_ratio = density * std::min({size.x, size.y, size.z}) / 2 / surface_density;
    most = std::min({most, substeps_with_bodies, std::sqrt(4 + mass_ratio)});
  }
  return most;
}

// The greatest whole multiple of `part` up to `limit`. If there is none, `part` is cut down to the limit.
double multiple_up_to(double limit, double& part) {
  part = std::min(part, limit);
  return part * std::floor(limit / part * (1 + 1e-6));
}

void choose_steps(Model& model, const Scene& scene, const Network& network) {
  double substep = scene.simulation.solid_step.value_or(HUGE_VAL);
  double bending_step = HUGE_VAL;
  double interval = interval_limit;
  for (const Piece& piece : network.pieces) {
    substep = std::min({substep, piece.longest_substep, piece.longest_bending_step / 2});
    bending_step = std::min(bending_step, piece.longest_bending_step);
    interval = std::min(
        {interval, 2 * piece.radius / model.expected_speed, damping_per_interval / piece.material.damping});
  }
  if (scene.simulation.solid_step) interval = std::max(interval, 2 * substep);
  interval = std::min(interval, substep * most_substeps(scene, network));
  double two_substeps = 2 * substep;
  model.longest_bending_step =
      multiple_up_to(std::min({bending_step, interval, substeps_per_bending_step * substep}), two_substeps);
  model.longest_substep = two_substeps / 2;
  model.longest_interval = multiple_up_to(interval, model.longest_bending_step);
}

// Planes that were found in one interval hold in the next only if nothing else moves.
std::uint32_t longest_search_period_for(const Scene& scene, double interval) {
  if (has_fluid(scene) || !scene.bodies.empty() ||
      std::ranges::any_of(scene.colliders, collision::is_kinematic))
    return 1;
  return std::bit_floor(
      static_cast<std::uint32_t>(std::clamp(interval_limit / interval, 1.0, intervals_per_search)));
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
  longest_search_period = longest_search_period_for(scene, longest_interval);
  gpu_bytes = Storage::bytes_for(scene, *built);
}

}  // namespace myriad::deformable
