#pragma once

#include <glm/vec3.hpp>

#include "io/mesh/gltf/document.hpp"
#include "myriad/shape.hpp"

namespace myriad::io::gltf {

/// A part of a mesh, in the space of its node or its skin.
struct Primitive {
  std::vector<glm::dvec3> positions;
  std::vector<Triangle> triangles;
  std::vector<Uv> uvs;                ///< For each vertex, or none
  std::vector<VertexColour> colours;  ///< Likewise
  /// For each vertex, the joints of the skin that weigh on it; empty if the primitive has none.
  std::vector<std::vector<std::pair<std::size_t, double>>> influences;
  std::vector<std::vector<double>>
      targets;  ///< The three components of each vertex's shift; or none, if all are 0
};

/// Without reading any data. Points and lines have none.
std::size_t count_triangles(const Document& document, const Json& primitive);
Primitive read_primitive(Document& document, const Json& primitive);

}  // namespace myriad::io::gltf
