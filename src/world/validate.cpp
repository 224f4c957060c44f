#include <algorithm>
#include <cmath>
#include <format>
#include <set>
#include <string_view>

#include "myriad/error.hpp"
#include "myriad/scene.hpp"

namespace myriad {
namespace {

// The magnitudes are such that the solver's squares and products stay within f32.
constexpr double max_magnitude = 1e9;
constexpr double min_length = 1e-9;
constexpr double max_reaches = 1 << 24;
// A double still places a particle to 1/4096 of a spacing this many spacings from the origin.
constexpr double max_spacings_from_origin = 0x1p40;
constexpr double max_frames = 1e6;
constexpr double max_probe_rows = 1e8;
constexpr std::string_view axis_names = "xyz";

std::vector<std::size_t> axes_of(const Scene& scene) {
  if (scene.simulation.dimensions == 2) return {0, 2};
  return {0, 1, 2};
}

void check_range(const std::string& key, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw SceneError(key, std::format("must be from {:g} to {:g}, but is {}", low, high, value));
}

void check_positive(const std::string& key, double value, double high) {
  if (value > 0 && value <= high) return;
  throw SceneError(key, std::format("must be above 0 and at most {:g}, but is {}", high, value));
}

void check_vector(const Scene& scene, const std::string& key, const Vec3& vector) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool ignored = axis == 1 && scene.simulation.dimensions == 2;
    if (ignored ? std::isfinite(vector[axis]) : std::abs(vector[axis]) <= max_magnitude) continue;
    throw SceneError(key, std::format("{} must be from {:g} to {:g}, but is {}", axis_names[axis],
                                      -max_magnitude, max_magnitude, vector[axis]));
  }
}

void check_count(const std::string& key, std::size_t count) {
  if (count <= max_scene_objects) return;
  throw SceneError(key, std::format("there are {}, and the limit is {}", count, max_scene_objects));
}

void check_samples(const std::string& key, double duration, double rate, double limit, const char* what) {
  if (duration * rate <= limit) return;
  throw SceneError(key, std::format("{} per second for {} s makes {:.0f} {}, and the limit is {:.0f}", rate,
                                    duration, duration * rate, what, limit));
}

void check_simulation(const Scene& scene) {
  const Simulation& simulation = scene.simulation;
  if (simulation.dimensions != 2 && simulation.dimensions != 3)
    throw SceneError("simulation.dimensions",
                     std::format("must be 2 or 3, but is {}", simulation.dimensions));
  check_range("simulation.duration", simulation.duration, 0, max_magnitude);
  check_positive("simulation.fps", simulation.fps, max_magnitude);
  const double probe_rate = simulation.probe_rate.value_or(simulation.fps);
  const std::string probe_key = simulation.probe_rate ? "simulation.probe_rate" : "simulation.fps";
  check_positive(probe_key, probe_rate, max_magnitude);
  check_vector(scene, "simulation.gravity", simulation.gravity);
  if (!scene.output.formats.empty())
    check_samples("simulation.fps", simulation.duration, simulation.fps, max_frames, "frames");
  if (!scene.probes.empty())
    check_samples(probe_key, simulation.duration, probe_rate, max_probe_rows, "probe rows");
}

void check_fluid(const Fluid& fluid) {
  check_range("fluid.spacing", fluid.spacing, min_length, 1e6);
  check_range("fluid.density", fluid.density, 1e-6, max_magnitude);
  check_range("fluid.viscosity", fluid.viscosity, 0, max_magnitude);
  check_range("fluid.smoothing", fluid.smoothing, 1, 3);
  if (fluid.sound_speed) check_range("fluid.sound_speed", *fluid.sound_speed, 1e-6, max_magnitude);
  check_range("fluid.artificial_viscosity", fluid.artificial_viscosity, 0, 100);
  check_range("fluid.density_diffusion", fluid.density_diffusion, 0, 1);
  if (fluid.cfl) check_positive("fluid.cfl", *fluid.cfl, 2);
}

/// Returns the number of axes along which the box has no thickness.
int check_corners(const Scene& scene, const std::string& key, const Box& box, bool may_be_flat) {
  check_vector(scene, key + ".min", box.min);
  check_vector(scene, key + ".max", box.max);
  int flat_axes = 0;
  for (const std::size_t axis : axes_of(scene)) {
    const bool flat = box.max[axis] == box.min[axis];
    flat_axes += flat ? 1 : 0;
    if (box.max[axis] > box.min[axis] || (flat && may_be_flat)) continue;
    throw SceneError(
        key + ".max",
        std::format("must be {} min along {}, but is {} where min is {}{}",
                    may_be_flat ? "at least" : "above", axis_names[axis], box.max[axis], box.min[axis],
                    flat && axis == 1 ? "; for the x-z plane set simulation.dimensions = 2" : ""));
  }
  return flat_axes;
}

void check_domain(const Scene& scene) {
  const Domain& domain = scene.domain;
  check_corners(scene, "domain", {domain.min, domain.max}, false);
  const double spacing = scene.fluid.spacing;
  const double reach = 2 * scene.fluid.smoothing * spacing;
  for (const std::size_t axis : axes_of(scene)) {
    const double length = domain.max[axis] - domain.min[axis];
    const auto extent = std::format("the domain is {:g} m long along {}", length, axis_names[axis]);
    if (length < spacing * (1 - 1e-9))
      throw SceneError("fluid.spacing", std::format("is {} m, but {}", spacing, extent));
    if (length > max_reaches * reach)
      throw SceneError("domain.max", std::format("{}, and the limit at a spacing of {} m is {:g} m", extent,
                                                 spacing, max_reaches * reach));
    if (std::abs(domain.min[axis]) > max_spacings_from_origin * spacing)
      throw SceneError("domain.min", std::format("must be within {:g} m of the origin at a spacing of {} m",
                                                 max_spacings_from_origin * spacing, spacing));
    if (!domain.periodic[axis]) continue;
    if (length < reach)
      throw SceneError(
          "domain.periodic",
          std::format("{}, but a periodic axis needs the kernel's reach, {:g} m", extent, reach));
    if (domain.open_min[axis] || domain.open_max[axis])
      throw SceneError("domain.open",
                       std::format("{} is periodic, so its sides cannot be open", axis_names[axis]));
  }
}

void check_shape(const Scene& scene, const std::string& key, const Shape& shape, bool may_be_flat) {
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    check_vector(scene, key + ".sphere.center", sphere->center);
    check_positive(key + ".sphere.radius", sphere->radius, max_magnitude);
  } else if (check_corners(scene, key + ".box", std::get<Box>(shape), may_be_flat) > 1) {
    throw SceneError(key + ".box.max", "a box may have no thickness along one axis, but not along more");
  }
}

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

void check_volumes(const Scene& scene) {
  const auto& volumes = scene.fluid.volumes;
  if (volumes.empty()) throw SceneError("fluid.volumes", "there is no fluid; add a [[fluid.volumes]] table");
  check_count("fluid.volumes", volumes.size());
  for (std::size_t i = 0; i < volumes.size(); ++i) {
    const auto key = std::format("fluid.volumes[{}]", i);
    const Shape& shape = volumes[i].shape;
    check_shape(scene, key, shape, false);
    check_vector(scene, key + ".velocity", volumes[i].velocity);
    if (!std::visit([&](const auto& solid) { return overlaps_domain(scene, solid); }, shape))
      throw SceneError(key + (std::holds_alternative<Box>(shape) ? ".box" : ".sphere"),
                       "lies wholly outside the domain");
  }
}

void check_colliders(const Scene& scene) {
  check_count("colliders", scene.colliders.size());
  for (std::size_t i = 0; i < scene.colliders.size(); ++i)
    check_shape(scene, std::format("colliders[{}]", i), scene.colliders[i].shape, true);
}

void check_inside(const Scene& scene, const std::string& key, const Vec3& point) {
  check_vector(scene, key, point);
  const Domain& domain = scene.domain;
  for (const std::size_t axis : axes_of(scene)) {
    if (point[axis] >= domain.min[axis] && point[axis] <= domain.max[axis]) continue;
    throw SceneError(key, std::format("{} is {}, outside the domain's {} to {}", axis_names[axis],
                                      point[axis], domain.min[axis], domain.max[axis]));
  }
}

void check_probes(const Scene& scene) {
  check_count("probes", scene.probes.size());
  std::set<std::string> taken{"time"};
  for (std::size_t i = 0; i < scene.probes.size(); ++i) {
    const auto key = std::format("probes[{}]", i);
    const auto& [name, measures] = scene.probes[i];
    if (name.empty()) throw SceneError(key + ".name", "must not be empty");
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
      throw SceneError(key + ".name", "must not hold a tab, a line break or another control character");
    std::vector<std::string> claims{name};
    if (const auto* pressure = std::get_if<PressureAt>(&measures)) {
      check_inside(scene, key + ".pressure_at", pressure->point);
    } else if (const auto* height = std::get_if<HeightAt>(&measures)) {
      check_inside(scene, key + ".height_at", {height->x, height->y, scene.domain.min[2]});
    } else {
      check_inside(scene, key + ".velocity_at", std::get<VelocityAt>(measures).point);
      for (const char axis : axis_names) claims.push_back(std::format("{}_{}", name, axis));
    }
    for (const std::string& claim : claims)
      if (!taken.insert(claim).second)
        throw SceneError(key + ".name", std::format("\"{}\" already names a probe or a column", claim));
  }
}

}  // namespace

void validate(const Scene& scene) {
  check_simulation(scene);
  check_fluid(scene.fluid);
  check_domain(scene);
  check_volumes(scene);
  check_colliders(scene);
  check_probes(scene);
}

}  // namespace myriad
