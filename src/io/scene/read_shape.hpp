#pragma once

#include <filesystem>
#include <map>

#include "io/scene/field.hpp"
#include "myriad/scene_file.hpp"

namespace myriad::io {

/// What the tables of one scene share while it is read.
struct Reading {
  std::filesystem::path folder;  ///< Where its paths start
  NamedPoints points{};
  int dimensions = 3;
  std::vector<MeshFile> meshes{};  ///< Each once
  std::map<std::pair<std::filesystem::path, AnimationChoice>, std::size_t> mesh_indices{};

  std::filesystem::path path_in(const Field& field) const;
};

/// The box, sphere or mesh that a table holds, where its scale, rotate and translate put it.
Shape read_shape(const Field& owner, Reading& reading, const AnimationChoice& animation = false);

/// Likewise its points, or null if it has a shape.
std::shared_ptr<const Points> read_points(const Field& owner, const Reading& reading);

Sheet read_sheet(const Field& owner);

}  // namespace myriad::io
