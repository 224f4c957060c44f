#pragma once
// Assimp reads many damaged files as far as they go and says nothing, so each format is checked first.
// Each function throws an InputError with the cause, and may change the bytes into what Assimp takes.

#include <fmt/format.h>
#include <cstdint>
#include <string>

#include "io/parsing/text.hpp"
#include "myriad/error.hpp"
#include "myriad/shape.hpp"

namespace myriad::io {

/// Returns the number of vertices, which Assimp repeats for every face.
std::size_t prepare_obj(std::string& bytes);
void prepare_stl(std::string& bytes);
void prepare_ply(std::string& bytes);
void prepare_gltf(std::string& bytes);

inline void check_triangle_count(std::uint64_t count) {
  if (count > max_mesh_triangles)
    throw InputError(fmt::format("has {} triangles or more, and the limit is {}", count, max_mesh_triangles));
}

}  // namespace myriad::io
