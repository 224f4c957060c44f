#include "solids/cloth_support.hpp"

#include <algorithm>

#include "geometry/overlaps.hpp"

namespace myriad::test {
namespace {

using Corners = std::array<glm::dvec3, 3>;

Corners corners_of(const SurfaceState& surface, const Triangle& face) {
  return {to_vector(surface.positions[face[0]]), to_vector(surface.positions[face[1]]),
          to_vector(surface.positions[face[2]])};
}

// Points are rounded to 2^-36 m, and from there on nothing is. Faces that meet are less than 16 m long.
__extension__ using Wide = __int128;

int side_of(const Corners& plane, const glm::dvec3& point) {
  const auto from_point = [&](const glm::dvec3& corner) {
    std::array<Wide, 3> way{};
    for (int axis = 0; axis < 3; ++axis)
      way.at(axis) = std::llround(0x1p36 * corner[axis]) - std::llround(0x1p36 * point[axis]);
    return way;
  };
  const auto a = from_point(plane[0]);
  const auto b = from_point(plane[1]);
  const auto c = from_point(plane[2]);
  const Wide volume = a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
                      a[2] * (b[0] * c[1] - b[1] * c[0]);
  return (volume > 0 ? 1 : 0) - (volume < 0 ? 1 : 0);
}

// Also through its rim.
bool pierces(const glm::dvec3& from, const glm::dvec3& to, const Corners& face) {
  if (side_of(face, from) * side_of(face, to) >= 0) return false;
  const auto [least, most] =
      std::minmax({side_of({from, face[0], face[1]}, to), side_of({from, face[1], face[2]}, to),
                   side_of({from, face[2], face[0]}, to)});
  return least * most >= 0;
}

int count_piercing_edges(const SurfaceState& surface, const Triangle& edges, const Triangle& face) {
  int count = 0;
  for (int edge = 0; edge < 3; ++edge) {
    const std::array ends{edges.at(edge), edges.at((edge + 1) % 3)};
    if (std::ranges::find_first_of(face, ends) == face.end() &&
        pierces(to_vector(surface.positions[ends[0]]), to_vector(surface.positions[ends[1]]),
                corners_of(surface, face)))
      ++count;
  }
  return count;
}

// Among the pairs of faces that `counts` takes.
int count_crossings_if(const SurfaceState& surface,
                       const std::function<bool(std::uint32_t, std::uint32_t)>& counts) {
  std::vector<geometry::NumberedBox> boxes;
  for (const Triangle& face : surface.triangles) {
    const auto [a, b, c] = corners_of(surface, face);
    boxes.push_back(
        {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)), static_cast<std::uint32_t>(boxes.size())});
  }
  int count = 0;
  geometry::for_each_overlap(std::move(boxes), [&](std::uint32_t one, std::uint32_t other) {
    if (!counts(one, other)) return;
    count += count_piercing_edges(surface, surface.triangles[one], surface.triangles[other]) +
             count_piercing_edges(surface, surface.triangles[other], surface.triangles[one]);
  });
  return count;
}

SurfaceState joined(std::span<const SurfaceState> surfaces) {
  SurfaceState all;
  for (const SurfaceState& surface : surfaces) {
    const auto first = static_cast<std::uint32_t>(all.positions.size());
    all.positions.insert(all.positions.end(), surface.positions.begin(), surface.positions.end());
    for (const auto& [a, b, c] : surface.triangles)
      all.triangles.push_back({first + a, first + b, first + c});
  }
  return all;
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

int count_crossings(std::span<const SurfaceState> surfaces) {
  return count_crossings_if(joined(surfaces),
                            [](std::uint32_t /*one*/, std::uint32_t /*other*/) { return true; });
}

int count_crossings(const SurfaceState& first, const SurfaceState& second) {
  if (&first == &second) return count_crossings(std::span(&first, 1));
  return count_crossings_if(joined(std::array{first, second}), [&](std::uint32_t a, std::uint32_t b) {
    return (a < first.triangles.size()) != (b < first.triangles.size());
  });
}

}  // namespace myriad::test
