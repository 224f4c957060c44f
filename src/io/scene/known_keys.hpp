#pragma once

#include "io/scene/field.hpp"
#include "scene/key.hpp"

namespace myriad::io {

/// Throws a SceneError, with advice, unless the field is a table that has only the keys of `table`.
void require_known_keys(const Field& field, const scene::Table& table);

}  // namespace myriad::io
