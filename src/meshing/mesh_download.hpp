#pragma once

#include <glm/vec3.hpp>

#include "gpu/transfer_queue.hpp"
#include "myriad/solids.hpp"

namespace myriad::meshing {

/// Brings a mesh's vertices and triangles to the host, run by run. Several threads unpack one block while the
/// GPU works on the next.
class MeshDownload {
 public:
  /// As "meshing/vertices.wgsl" writes it.
  struct Vertex {
    glm::vec3 position;  ///< Voxels, from its tile's corner
    std::array<float, 3> velocity;
    std::array<float, 3> normal;
  };
  struct Tile {
    std::size_t first_vertex = 0;  ///< In the whole mesh
    glm::dvec3 corner{0};          ///< m
  };

  /// `voxel` is in m.
  MeshDownload(gpu::Context& context, std::uint64_t block_bytes, double voxel);

  /// The mesh must last until finish() or abandon().
  void begin(SurfaceState& mesh);
  std::size_t vertices() const { return vertices_; }
  void add_vertices(const gpu::Buffer& from, std::size_t count, std::vector<Tile> tiles);
  void add_triangles(const gpu::Buffer& from, std::size_t count);
  /// Waits for what has been added, and unpacks it.
  void catch_up() { transfers_.flush(); }
  /// Waits until the mesh is whole.
  void finish();
  /// Leaves the mesh empty, and never touches it again.
  void abandon();

 private:
  template <class Item, class Unpack>
  void fetch(const gpu::Buffer& from, std::size_t first, std::size_t count, Unpack unpack);
  void resize(std::size_t vertices, std::size_t triangles);

  std::uint64_t block_bytes_;
  double voxel_;
  gpu::TransferQueue transfers_;
  SurfaceState* mesh_ = nullptr;
  std::size_t vertices_ = 0;
  std::size_t triangles_ = 0;
};

}  // namespace myriad::meshing
