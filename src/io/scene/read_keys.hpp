#pragma once
// Reads a table of a scene file into the members that its rows point to. Keys and types are checked here, and
// ranges are left to validate(). A fault is a SceneError.

#include "io/scene/reading.hpp"
#include "scene/key.hpp"

namespace myriad::io {

/// The field must have no other keys.
void read_table(const Field& field, const scene::Table& table, Reading& reading);

/// Reads keys that stand among others in `owner`.
void read_keys(const Field& owner, const scene::Table& table, Reading& reading);

}  // namespace myriad::io
