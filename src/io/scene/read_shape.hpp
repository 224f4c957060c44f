#pragma once

#include <filesystem>
#include <map>

#include "io/scene/field.hpp"
#include "myriad/mesh_file.hpp"

namespace myriad::io {

/// What the tables of one scene share while it is read.
struct Reading {
  std::filesystem::path folder;  ///< Where its paths start
  int dimensions = 3;
  std::vector<MeshFile> meshes{};  ///< Each once
  std::map<std::pair<std::filesystem::path, AnimationChoice>, std::size_t> mesh_indices{};

  std::filesystem::path path_in(const Field& field) const;
};

/// The box, sphere or mesh that a table holds, where its scale, rotate and translate put it.
Shape read_shape(const Field& owner, Reading& reading, const AnimationChoice& animation = false);

Sheet read_sheet(const Field& owner);

}  // namespace myriad::io
