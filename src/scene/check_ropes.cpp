#include <fmt/format.h>
#include <algorithm>

#include "geometry/triangles.hpp"
#include "myriad/error.hpp"
#include "scene/check_values.hpp"

namespace myriad::scene {
namespace {

void check_rope_end(const Scene& scene, const std::string& key, const Vec3& point,
                    const std::string& carrier) {
  check_inside(scene, key, point);
  if (carrier.empty()) return;
  check_carrier_of_points(scene, key + "_on", carrier);
  const auto collider = std::ranges::find(scene.colliders, carrier, &Collider::name);
  const Mesh* mesh = collider != scene.colliders.end() ? std::get_if<Mesh>(&collider->shape) : nullptr;
  if (mesh != nullptr && mesh->data->animation)
    throw SceneError(key + "_on", "is an animated mesh, which cannot carry a rope");
}

void check_rope(const Scene& scene, const std::string& key, const Rope& rope) {
  constexpr double most_stretch = 2;
  check_rope_end(scene, key + ".from", rope.from, rope.from_on);
  check_rope_end(scene, key + ".to", rope.to, rope.to_on);
  if (!rope.to_on.empty() && rope.to_on == rope.from_on)
    throw SceneError(key + ".to_on", "carries the other end too");
  const double span =
      length_of(scene, geometry::to_vec3(geometry::to_glm(rope.to) - geometry::to_glm(rope.from)));
  if (span > most_stretch * rope.length)
    throw SceneError(key + ".length",
                     fmt::format("is {} m, but the ends are {:.4g} m apart", rope.length, span));
  for (const std::size_t axis : axes_of(scene))
    if (scene.domain.periodic.at(axis) &&
        4 * rope.length / rope.segments > scene.domain.max.at(axis) - scene.domain.min.at(axis))
      throw SceneError(key + ".segments",
                       "are too few: each must be shorter than a quarter of the domain's period");
}

}  // namespace

void check_ropes(const Scene& scene) {
  for (std::size_t index = 0; index < scene.ropes.size(); ++index)
    check_rope(scene, element_key("ropes", index), scene.ropes[index]);
}

}  // namespace myriad::scene
