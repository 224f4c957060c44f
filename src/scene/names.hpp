#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "scene/bodies.hpp"

namespace myriad::scene {

/// What the solids are called in output. One without a name is called after its kind and its place in its
/// list.
inline void add_names(std::vector<std::string>& names, const auto& solids, const std::string& kind) {
  for (std::size_t i = 0; i < solids.size(); ++i)
    names.push_back(solids[i].name.empty() ? kind + std::to_string(i) : solids[i].name);
}

inline std::string piston_name(std::size_t index) {
  return "piston" + std::to_string(index);
}

/// In the order of World::read_surfaces and World::read_ropes, and then, with output.solids, of
/// World::read_rigid_surfaces.
inline std::vector<std::string> surface_names(const Scene& scene) {
  std::vector<std::string> names;
  add_names(names, scene.cloths, "cloth");
  add_names(names, scene.soft_bodies, "soft_body");
  add_names(names, scene.ropes, "rope");
  if (!scene.output.solids) return names;
  add_names(names, scene.colliders, "collider");
  for (std::size_t index = 0; index < scene.waves.size(); ++index) names.push_back(piston_name(index));
  add_body_names(names, scene);
  return names;
}

/// In the order of World::read_bodies.
inline std::vector<std::string> body_names(const Scene& scene) {
  std::vector<std::string> names;
  add_body_names(names, scene);
  for (const Collider& collider : scene.colliders)
    if (!collider.name.empty()) names.push_back(collider.name);
  return names;
}

}  // namespace myriad::scene
