#pragma once

#include <unordered_map>

#include "meshing/block_field.hpp"
#include "meshing/mesh_download.hpp"

namespace myriad::meshing {

/// Builds a mesh from the fields of its blocks, which must come in Morton's order. Its vertices and triangles
/// are then in that order of their tiles, however space was cut.
class Contour {
 public:
  Contour(gpu::Context& context, const Lattice& lattice, const Capacity& capacity);

  /// The mesh must last until finish() or abandon().
  void begin(SurfaceState& mesh);
  void add(const Sources& sources, const Capacity& capacity, const BlockField& field, const CellBox& owned);
  void finish() { download_.finish(); }
  void abandon() { download_.abandon(); }

 private:
  /// See "meshing/numbering.wgsl".
  struct Tile {
    std::uint32_t index = 0;
    std::uint32_t first_vertex = 0;
    std::uint32_t first_triangle = 0;
    std::uint32_t is_owned = 0;
  };
  /// Tiles whose vertices and triangles are fetched together.
  struct Run {
    std::uint32_t first_slot = 0;
    std::uint32_t end_slot = 0;
    std::uint32_t first_vertex = 0;
    std::uint32_t vertices = 0;
    std::uint32_t triangles = 0;
  };

  std::vector<Run> number(const BlockField& field, const CellBox& owned, std::uint64_t run_bytes);
  void fetch(const Sources& sources, const BlockField& field, const Run& run);

  MeshDownload download_;
  /// By key, for the tiles that a later block may join its triangles to.
  std::unordered_map<std::uint64_t, std::uint32_t> first_vertices_;
  std::vector<std::uint32_t> totals_;  ///< By slot: vertices, and above them triangles
  std::vector<Tile> tiles_;
  gpu::Buffer cases_;
  gpu::Buffer rows_;
  gpu::Buffer numbered_;
  gpu::Buffer vertices_;
  gpu::Buffer triangles_;
};

}  // namespace myriad::meshing
