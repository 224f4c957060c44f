#pragma once

#include <vector>

#include "io/mesh/gltf/document.hpp"

namespace myriad::io::gltf {

/// The bytes of a buffer view, from its EXT_meshopt_compression.
std::string decode_meshopt(const Json& compression, std::string_view bytes);

/// What KHR_draco_mesh_compression holds.
struct DracoMesh {
  std::vector<double> indices;                            ///< Three for each triangle
  std::map<std::size_t, std::vector<double>> attributes;  ///< By their ids: the components for each vertex
};

DracoMesh decode_draco(std::string_view bytes);

}  // namespace myriad::io::gltf
