#pragma once

#include <span>

#include "myriad/shape.hpp"

namespace myriad::io {

/// A mesh that is not yet welded.
struct ListedMesh : MeshData {
  std::vector<TriangleUvs> uvs;       ///< For each triangle, or none at all
  std::vector<VertexColour> colours;  ///< For the first so many vertices; the rest have none

  /// Throws an InputError unless it is finite.
  void add_vertex(const Vec3& position);
  /// Splits it into triangles. Its vertices must have been added, and it has a UV for each corner or none.
  void add_polygon(std::span<const std::uint32_t> corners, std::span<const Uv> corner_uvs = {});
};

/// Polygons as a file lists them, which may be before their vertices.
struct Polygons {
  std::vector<std::int64_t> corners;  ///< Indices of vertices from 0, one polygon after another
  std::vector<std::size_t> ends;      ///< Of each polygon in `corners`

  /// Ends one with the corners that have been added since the last.
  void close();
  /// `uvs` has one for each corner, or none. `first_index` is the file's number for vertex 0.
  void add_to(ListedMesh& mesh, std::span<const Uv> uvs, int first_index) const;
};

// Each throws an InputError with the cause.
void check_triangle_count(std::uint64_t count);
void check_vertex(std::size_t index, const Vec3& position);
void check_corner(std::int64_t corner, std::size_t vertices, int first_index);

}  // namespace myriad::io
