#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

#include "geometry/triangles.hpp"
#include "myriad/error.hpp"
#include "scene/bodies.hpp"
#include "scene/check_values.hpp"
#include "scene/key_table.hpp"

namespace myriad::scene {
namespace {

void check_repeat(const Scene& scene, const std::string& key, const Body& body, const Repeat& repeat) {
  double copies = 1;
  for (const double count : repeat.count) {
    if (count < 1 || count != std::floor(count))
      throw SceneError(key + ".count", fmt::format("must be whole numbers of at least 1, but has {}", count));
    copies *= count;
  }
  if (copies > max_bodies)
    throw SceneError(key + ".count",
                     fmt::format("makes {:.0f} bodies, and the limit is {}", copies, max_bodies));
  if (scene.simulation.dimensions == 2 && repeat.count[1] != 1)
    throw SceneError(key + ".count", "must be 1 along y in two dimensions");
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (repeat.count.at(axis) > 1 && repeat.step.at(axis) == 0)
      throw SceneError(key + ".step",
                       fmt::format("is 0 along {}, which puts the copies in one place", "xyz"[axis]));
  Box last = geometry::box_around(body.shape);
  for (Vec3* corner : {&last.min, &last.max})
    *corner = geometry::to_vec3(geometry::to_glm(*corner) +
                                geometry::to_glm(shift_of_copy(body, copies_of(body) - 1)));
  if (!touches_domain(scene, last)) throw SceneError(key, "puts the last copy wholly outside the domain");
}

// Each moment is a sum of two of the three second moments of the mass, and none of those is negative.
void check_inertia(const Scene& scene, const std::string& key, const Vec3& moments) {
  if (scene.simulation.dimensions == 2) {
    check_positive(key, moments[1], max_magnitude);
    return;
  }
  for (const double moment : moments) check_positive(key, moment, max_magnitude);
  constexpr double rounding = 1.01;
  const double greatest = std::ranges::max(moments);
  if (greatest > rounding * (moments[0] + moments[1] + moments[2] - greatest))
    throw SceneError(
        key, fmt::format("no body has such moments: {} is more than the other two together", greatest));
}

void check_body(const Scene& scene, const std::string& key, const Body& body) {
  check_region(scene, key, body.shape);
  if (body.repeat) check_repeat(scene, key + ".repeat", body, *body.repeat);
  if (body.inertia) check_inertia(scene, key + ".inertia", *body.inertia);
  if (body.static_friction.value_or(body.friction) < body.friction)
    throw SceneError(key + ".static_friction",
                     fmt::format("must be at least the friction, {}", body.friction));
  if (!body.center_of_mass) return;
  const Box box = geometry::box_around(body.shape);
  for (std::size_t axis = 0; axis < 3; axis += 4 - scene.simulation.dimensions) {
    const double size = box.max.at(axis) - box.min.at(axis);
    const double place = body.center_of_mass->at(axis);
    if (place < box.min.at(axis) - size || place > box.max.at(axis) + size)
      throw SceneError(key + ".center_of_mass",
                       "lies far outside the body; it is a point of the scene, and no offset");
  }
}

void check_joint_axis(const Scene& scene, const std::string& key, const Joint& joint) {
  const bool is_flat = scene.simulation.dimensions == 2;
  if (!joint.axis) {
    if (is_flat && joint.kind == JointKind::hinge) return;
    throw SceneError(key, "is missing, and a hinge or a slider needs one");
  }
  const auto [x, y, z] = *joint.axis;
  if (std::hypot(x, y, z) < 1e-100) throw SceneError(key, "must have a direction, but is 0");
  if (is_flat && (joint.kind == JointKind::hinge ? x != 0 || z != 0 : y != 0))
    throw SceneError(key, "in two dimensions, a hinge turns about y and a slider moves across it");
}

void check_joint(const Scene& scene, const std::string& key, const Joint& joint, const BodyNumbers& numbers) {
  if (joint.bodies.empty() || joint.bodies.size() > 2)
    throw SceneError(key + ".bodies",
                     fmt::format("must name one body or two, but has {}", joint.bodies.size()));
  for (const std::string& name : joint.bodies)
    if (!numbers.find(name)) throw SceneError(key + ".bodies", fmt::format("no body is named \"{}\"", name));
  if (joint.bodies.size() == 2 && joint.bodies[0] == joint.bodies[1])
    throw SceneError(key + ".bodies", "joins a body to itself");
  const glm::dvec3 low = geometry::to_glm(scene.domain.min);
  if (length_of(scene, geometry::to_vec3(geometry::to_glm(joint.at) - low)) >
      100 * length_of(scene, geometry::to_vec3(geometry::to_glm(scene.domain.max) - low)))
    throw SceneError(key + ".at", "lies more than 100 times the domain's size away from it");
  if (joint.kind == JointKind::hinge || joint.kind == JointKind::slider)
    check_joint_axis(scene, key + ".axis", joint);
  if (const auto& limits = joint.limits; limits && (*limits)[0] > (*limits)[1])
    throw SceneError(key + ".limits",
                     fmt::format("must be [low, high], but {} is above {}", (*limits)[0], (*limits)[1]));
  if (joint.max_force && !joint.speed)
    throw SceneError(key + ".max_force", "is that of a motor, which needs a speed");
}

void check_name_beside_copies(const std::string& key, const Body& body, const BodyNumbers& numbers) {
  if (!body.repeat && numbers.find_copy(body.name))
    throw SceneError(key + ".name", fmt::format("\"{}\" already names a copy of a repeated body", body.name));
}

}  // namespace

void check_new_body(const Scene& scene, const Body& body, const BodyNumbers& numbers) {
  check_keys(scene, "body", table_of(body));
  check_body(scene, "body", body);
  check_name_beside_copies("body", body, numbers);
}

void check_bodies(const Scene& scene) {
  for (std::size_t index = 0; index < scene.bodies.size(); ++index)
    check_body(scene, element_key("bodies", index), scene.bodies[index]);
  check_count("bodies", count_bodies(scene), max_bodies);
  const BodyNumbers numbers(scene);
  for (std::size_t index = 0; index < scene.bodies.size(); ++index)
    check_name_beside_copies(element_key("bodies", index), scene.bodies[index], numbers);
  for (std::size_t index = 0; index < scene.joints.size(); ++index)
    check_joint(scene, element_key("joints", index), scene.joints[index], numbers);
  if (scene.simulation.body_step && scene.bodies.empty() && scene.ropes.empty())
    throw SceneError("simulation.body_step", "acts only on bodies and ropes, and there are none");
}

}  // namespace myriad::scene
