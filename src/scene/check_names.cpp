#include <fmt/format.h>
#include <algorithm>

#include "myriad/error.hpp"
#include "scene/check_values.hpp"
#include "scene/claims.hpp"

namespace myriad::scene {
namespace {

void check_carrier(const std::string& key, const std::string& name, std::ptrdiff_t matches,
                   const char* kinds) {
  if (name.empty() || matches == 1) return;
  throw SceneError(key,
                   fmt::format("{} {} is named \"{}\"", matches == 0 ? "no" : "more than one", kinds, name));
}

void check_pins(const Scene& scene, const std::string& list, const auto& solids) {
  for (std::size_t i = 0; i < solids.size(); ++i)
    for (std::size_t pin = 0; pin < solids[i].pin.size(); ++pin) {
      const std::string& name = solids[i].pin[pin].to;
      check_carrier(fmt::format("{}[{}].pin[{}].to", list, i, pin), name,
                    std::ranges::count(scene.colliders, name, &Collider::name), "collider");
    }
}

}  // namespace

void check_carrier_of_points(const Scene& scene, const std::string& key, const std::string& name) {
  if (name.empty()) return;
  check_carrier(key, name,
                std::ranges::count(scene.colliders, name, &Collider::name) + (find_body(scene, name) ? 1 : 0),
                "collider or body");
}

void check_names(const Scene& scene) {
  const Claims claims(scene);
  check_pins(scene, "cloths", scene.cloths);
  check_pins(scene, "soft_bodies", scene.soft_bodies);
  for (std::size_t i = 0; i < scene.probes.size(); ++i)
    check_carrier_of_points(scene, fmt::format("probes[{}].on", i), scene.probes[i].on);
}

}  // namespace myriad::scene
