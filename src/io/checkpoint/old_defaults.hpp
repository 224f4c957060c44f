#pragma once
// A checkpoint leaves out the keys that had their default when it was written. If a key's default is now
// another, the migration must put the old one in before the scenes are compared.

#include <array>
#include <span>
#include <string_view>

#include "io/checkpoint/scene_values.hpp"

namespace myriad::io {

struct OldDefault {
  std::string_view key;        ///< In full, such as "fluid.density"
  std::string_view value;      ///< As scene_values spells it
  std::string_view only_with;  ///< A key that the checkpoint stores whenever this one matters
};

/// What a file of version 1 means by leaving a key out, where that is not today's default.
inline constexpr std::array version1_defaults{OldDefault{"fluid.solver", "sph", "fluid.spacing"}};

inline void add_old_defaults(SceneValues& saved, std::span<const OldDefault> defaults) {
  for (const auto& [key, value, only_with] : defaults)
    if (saved.contains(std::string(only_with))) saved.emplace(key, value);
}

}  // namespace myriad::io
