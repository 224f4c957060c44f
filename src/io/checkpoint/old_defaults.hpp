#pragma once
// A checkpoint leaves out the keys that had their default when it was written. If a key's default is now
// another, the migration must put the old one in before the scenes are compared.

#include <array>
#include <span>
#include <string_view>

#include "io/checkpoint/scene_values.hpp"

namespace myriad::io {

struct OldDefault {
  std::string_view key;        ///< In full, such as "fluid.density". "[]" stands for each entry of a list
  std::string_view value;      ///< As scene_values spells it
  std::string_view today;      ///< The default now, likewise
  std::string_view only_with;  ///< How a key begins that the checkpoint stores whenever this one matters
  void (*set)(Scene&, std::size_t);  ///< Gives a scene, or that entry of its list, the old value
};

/// What a file of version 1 means by leaving a key out, where that is not today's default.
inline constexpr std::array version1_defaults{
    OldDefault{"fluid.solver", "sph", "auto", "fluid.spacing",
               [](Scene& scene, std::size_t /*entry*/) { scene.fluid.solver = FluidSolver::sph; }},
    OldDefault{"fluid.smoothing", "1.3", "1.75", "fluid.spacing",
               [](Scene& scene, std::size_t /*entry*/) { scene.fluid.smoothing = 1.3; }},
    OldDefault{"fluid.artificial_viscosity", "0.01", "0", "fluid.spacing",
               [](Scene& scene, std::size_t /*entry*/) { scene.fluid.artificial_viscosity = 0.01; }},
    OldDefault{"domain.wall_law", "false", "true", "fluid.spacing",
               [](Scene& scene, std::size_t /*entry*/) { scene.domain.wall_law = false; }},
    OldDefault{"cloths[].relative_thickness", "0.8132", "0.25", "cloths[].",
               [](Scene& scene, std::size_t entry) {
                 if (entry < scene.cloths.size()) scene.cloths[entry].relative_thickness = 0.8132;
               }}};

/// Calls `visit` with each key of a checkpoint that an old default stands for, and its entry.
void for_each_key(const OldDefault& old, const SceneValues& saved, const auto& visit) {
  for (std::size_t entry = 0; entry == 0 || old.key.find("[]") != std::string_view::npos; ++entry) {
    const auto numbered = [&](std::string_view pattern) {
      std::string key(pattern);
      if (const std::size_t place = key.find("[]"); place != std::string::npos)
        key.insert(place + 1, std::to_string(entry));
      return key;
    };
    const auto next = saved.lower_bound(numbered(old.only_with));
    if (next == saved.end() || !next->first.starts_with(numbered(old.only_with))) return;
    visit(numbered(old.key), entry);
  }
}

/// Makes the values of an old file those that today's would have.
inline void add_old_defaults(SceneValues& saved, std::span<const OldDefault> defaults) {
  for (const OldDefault& old : defaults) {
    for_each_key(old, saved, [&](const std::string& key, std::size_t /*entry*/) {
      const auto stored = saved.emplace(key, old.value).first;
      if (stored->second == old.today) saved.erase(stored);
    });
  }
}

/// A run that began under an old default goes on with it, however often it is resumed, unless its scene
/// asks for something else.
inline void keep_old_defaults(Scene& scene, const SceneValues& saved, std::span<const OldDefault> defaults) {
  const SceneValues asked = scene_values(scene);
  for (const OldDefault& old : defaults) {
    for_each_key(old, saved, [&](const std::string& key, std::size_t entry) {
      const auto stored = saved.find(key);
      if (stored != saved.end() && stored->second == old.value && !asked.contains(key)) old.set(scene, entry);
    });
  }
}

}  // namespace myriad::io
