#include "solids/cloth_support.hpp"

#include <algorithm>

namespace myriad::test {
namespace {

using Corners = std::array<glm::dvec3, 3>;

Corners corners_of(const SurfaceState& surface, const Triangle& face) {
  return {to_vector(surface.positions[face[0]]), to_vector(surface.positions[face[1]]),
          to_vector(surface.positions[face[2]])};
}

bool pierces(const glm::dvec3& from, const glm::dvec3& to, const Corners& face) {
  const glm::dvec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
  if (glm::dot(from - face[0], normal) * glm::dot(to - face[0], normal) >= 0) return false;
  glm::dvec3 sides;
  for (int edge = 0; edge < 3; ++edge)
    sides[edge] = glm::dot(to - from, glm::cross(face.at(edge) - from, face.at((edge + 1) % 3) - from));
  return glm::all(glm::greaterThan(sides, glm::dvec3(0))) || glm::all(glm::lessThan(sides, glm::dvec3(0)));
}

int count_piercing_edges(const SurfaceState& edges, const SurfaceState& faces) {
  int count = 0;
  for (const Triangle& face : faces.triangles) {
    const Corners target = corners_of(faces, face);
    const glm::dvec3 low = glm::min(glm::min(target[0], target[1]), target[2]);
    const glm::dvec3 high = glm::max(glm::max(target[0], target[1]), target[2]);
    for (const Triangle& other : edges.triangles) {
      for (int edge = 0; edge < 3; ++edge) {
        const std::array ends{other.at(edge), other.at((edge + 1) % 3)};
        const Vec3& from = edges.positions[ends[0]];
        const Vec3& to = edges.positions[ends[1]];
        if (std::max(from[0], to[0]) < low.x || std::min(from[0], to[0]) > high.x) continue;
        if (std::max(from[1], to[1]) < low.y || std::min(from[1], to[1]) > high.y) continue;
        if (&edges == &faces && std::ranges::find_first_of(face, ends) != face.end()) continue;
        if (pierces(to_vector(from), to_vector(to), target)) ++count;
      }
    }
  }
  return count;
}

}  // namespace

const Device& shared_device() {
  static const auto* const device = new Device();
  return *device;
}

Scene room() {
  return {.simulation = {.duration = 1}, .domain = {.max = {1, 1, 1}}};
}

Cloth napkin(double side, double z, double spacing) {
  return {.name = "napkin",
          .shape = Sheet{{0.5 - side / 2, 0.5 - side / 2, z}, {side, 0, 0}, {0, side, 0}, spacing},
          .stretch_stiffness = 100};
}

SurfaceState surface_at(const Scene& scene, double time) {
  World world(shared_device(), scene);
  world.advance_to(time);
  return world.read_surfaces().front();
}

glm::dvec3 mean_position(const SurfaceState& surface) {
  glm::dvec3 sum(0);
  for (const Vec3& position : surface.positions) sum += to_vector(position);
  return sum / static_cast<double>(surface.positions.size());
}

Box bounds_of(const SurfaceState& surface) {
  glm::dvec3 low(HUGE_VAL);
  glm::dvec3 high(-HUGE_VAL);
  for (const Vec3& position : surface.positions) {
    low = glm::min(low, to_vector(position));
    high = glm::max(high, to_vector(position));
  }
  return {geometry::to_vec3(low), geometry::to_vec3(high)};
}

double highest_speed(const SurfaceState& surface) {
  double speed = 0;
  for (const auto& velocity : surface.velocities) speed = std::max(speed, glm::length(to_vector(velocity)));
  return speed;
}

double greatest_stretch(const SurfaceState& before, const SurfaceState& now) {
  double stretch = 0;
  for (const Triangle& face : now.triangles) {
    const Corners old = corners_of(before, face);
    const Corners present = corners_of(now, face);
    for (int edge = 0; edge < 3; ++edge) {
      stretch = std::max(stretch, glm::distance(present.at(edge), present.at((edge + 1) % 3)) /
                                      glm::distance(old.at(edge), old.at((edge + 1) % 3)));
    }
  }
  return stretch;
}

int count_crossings(const SurfaceState& one, const SurfaceState& other) {
  return count_piercing_edges(one, other) + (&one == &other ? 0 : count_piercing_edges(other, one));
}

}  // namespace myriad::test
