#pragma once

#include <filesystem>

#include "io/scene/field.hpp"

namespace myriad::io {

/// The shape that a table holds.
Shape read_shape(const Field& owner);

/// Reads [[particles]], [[emitters]] and [[sinks]]. Their files are looked for from `folder`.
void read_sources_and_sinks(const Field& top, const std::filesystem::path& folder, Scene& scene);

}  // namespace myriad::io
