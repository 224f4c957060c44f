#include "scene/check_values.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "myriad/error.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

bool overlaps_domain(const Scene& scene, const Box& box) {
  return std::ranges::all_of(axes_of(scene), [&](std::size_t axis) {
    return box.min[axis] < scene.domain.max[axis] && box.max[axis] > scene.domain.min[axis];
  });
}

bool overlaps_domain(const Scene& scene, const Sphere& sphere) {
  double distance = 0;
  for (const std::size_t axis : axes_of(scene)) {
    const double nearest = std::clamp(sphere.center[axis], scene.domain.min[axis], scene.domain.max[axis]);
    distance = std::hypot(distance, sphere.center[axis] - nearest);
  }
  return distance < sphere.radius;
}

}  // namespace

std::vector<std::size_t> axes_of(const Scene& scene) {
  if (scene.simulation.dimensions == 2) return {0, 2};
  return {0, 1, 2};
}

void check_range(const std::string& key, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw SceneError(key, fmt::format("must be from {:g} to {:g}, but is {}", low, high, value));
}

void check_positive(const std::string& key, double value, double high) {
  if (value > 0 && value <= high) return;
  throw SceneError(key, fmt::format("must be above 0 and at most {:g}, but is {}", high, value));
}

void check_vector(const Scene& scene, const std::string& key, const Vec3& vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool ignored = axis == 1 && scene.simulation.dimensions == 2;
    if (ignored ? std::isfinite(vector[axis]) : std::abs(vector[axis]) <= max_magnitude) continue;
    throw SceneError(key, fmt::format("{} must be from {:g} to {:g}, but is {}", axis_names[axis],
                                      -max_magnitude, max_magnitude, vector[axis]));
  }
}

double length_of(const Scene& scene, const Vec3& vector) {
  double length = 0;
  for (const std::size_t axis : axes_of(scene)) length = std::hypot(length, vector[axis]);
  return length;
}

void check_velocity(const Scene& scene, const std::string& key, const Vec3& velocity) {
  check_vector(scene, key, velocity);
  if (const double speed = length_of(scene, velocity); speed > max_speed)
    throw SceneError(key, fmt::format("must be at most {:g} m/s, but is {:g}", max_speed, speed));
}

void check_turn(const Scene& scene, const std::string& key, const Vec3& degrees) {
  for (const double angle : degrees) check_range(key, angle, -max_magnitude, max_magnitude);
  if (scene.simulation.dimensions == 2 && (degrees[0] != 0 || degrees[2] != 0))
    throw SceneError(key, "in two dimensions a solid turns only about y");
}

void check_count(const std::string& key, std::size_t count, std::size_t limit) {
  if (count <= limit) return;
  throw SceneError(key, fmt::format("there are {}, and the limit is {}", count, limit));
}

int check_corners(const Scene& scene, const std::string& key, const Box& box, bool may_be_flat) {
  check_keys(scene, key, table_of(box));
  int flat_axes = 0;
  for (const std::size_t axis : axes_of(scene)) {
    const bool flat = box.max[axis] == box.min[axis];
    flat_axes += flat ? 1 : 0;
    if (box.max[axis] > box.min[axis] || (flat && may_be_flat)) continue;
    throw SceneError(
        key + ".max",
        fmt::format("must be {} min along {}, but is {} where min is {}{}",
                    may_be_flat ? "at least" : "above", axis_names[axis], box.max[axis], box.min[axis],
                    flat && axis == 1 ? "; for the x-z plane set simulation.dimensions = 2" : ""));
  }
  return flat_axes;
}

void check_shape(const Scene& scene, const std::string& key, const Shape& shape, bool may_be_flat) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    check_keys(scene, key + ".sphere", table_of(*sphere));
  } else if (const auto* mesh = std::get_if<Mesh>(&shape)) {
    check_mesh(scene, key, *mesh);
  } else if (check_corners(scene, key + ".box", std::get<Box>(shape), may_be_flat) > 1) {
    throw SceneError(key + ".box.max", "a box may have no thickness along one axis, but not along more");
  }
}

bool touches_domain(const Scene& scene, const Box& box) {
  return std::ranges::all_of(axes_of(scene), [&](std::size_t axis) {
    return box.min[axis] <= scene.domain.max[axis] && box.max[axis] >= scene.domain.min[axis];
  });
}

void check_in_domain(const Scene& scene, const std::string& key, const Shape& shape) {
  if (const auto* mesh = std::get_if<Mesh>(&shape)) check_mesh_in_domain(scene, key, *mesh);
  if (const auto* box = std::get_if<Box>(&shape); box != nullptr && !overlaps_domain(scene, *box))
    throw SceneError(key + ".box", "lies wholly outside the domain");
  if (const auto* sphere = std::get_if<Sphere>(&shape); sphere != nullptr && !overlaps_domain(scene, *sphere))
    throw SceneError(key + ".sphere", "lies wholly outside the domain");
}

void check_region(const Scene& scene, const std::string& key, const Shape& shape) {
  check_shape(scene, key, shape, false);
  check_in_domain(scene, key, shape);
  if (const auto* mesh = std::get_if<Mesh>(&shape)) check_mesh_volume(scene, key, *mesh);
}

void check_inside(const Scene& scene, const std::string& key, const Vec3& point) {
  check_vector(scene, key, point);
  const Domain& domain = scene.domain;
  for (const std::size_t axis : axes_of(scene)) {
    if (point[axis] >= domain.min[axis] && point[axis] <= domain.max[axis]) continue;
    throw SceneError(key, fmt::format("{} is {}, outside the domain's {} to {}", axis_names[axis],
                                      point[axis], domain.min[axis], domain.max[axis]));
  }
}

}  // namespace myriad::scene
