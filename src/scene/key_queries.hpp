#pragma once
// Questions that take a walk over the whole key table.

#include <functional>

#include "scene/key.hpp"

namespace myriad::scene {

/// Each kind of table that a scene file may hold, once, with the top level first.
MYRIAD_INTERNAL_API std::vector<Table> every_table();

/// The full keys that have the trait and are not at their default. With trait::sph_only, they are the keys
/// that another solver passes over.
MYRIAD_INTERNAL_API std::vector<std::string> keys_set_with(unsigned wanted, const Scene& scene);

/// Visits each mesh, with the full key of its table.
MYRIAD_INTERNAL_API void for_each_mesh(Scene& scene,
                                       const std::function<void(const std::string&, Mesh&)>& visit);

}  // namespace myriad::scene
