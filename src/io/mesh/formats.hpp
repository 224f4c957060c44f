#pragma once
// Each function gives a file's vertices and triangles as it lists them, or throws an InputError with the
// cause.

#include <filesystem>
#include <string_view>

#include "io/mesh/listed_mesh.hpp"
#include "myriad/mesh_file.hpp"

namespace myriad::io {

ListedMesh read_obj(std::string_view text);
ListedMesh read_stl(std::string_view bytes);
ListedMesh read_ply_mesh(std::string_view bytes);
/// `folder` holds the buffers that the file names.
ListedMesh read_gltf(std::string_view bytes, const std::filesystem::path& folder,
                     const AnimationChoice& choice);

/// Takes a line off the front of an OBJ file, with those that continue it and without its comment, and counts
/// them.
std::string take_obj_statement(std::string_view& text, std::size_t& lines);
bool is_text_stl(std::string_view bytes);

}  // namespace myriad::io
