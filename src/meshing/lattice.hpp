#pragma once
// The three lattices that the liquid is meshed on. All share one origin, which lies before the domain, and
// one unit of length, so that a point is three integers and means the same in every block.

#include "compute/engine_records.hpp"
#include "geometry/cell_box.hpp"
#include "myriad/scene.hpp"

namespace myriad::meshing {

using geometry::CellBox;

/// A voxel is a sample of the surface's field, at the middle of a cube. A tile is a cube of voxels.
inline constexpr int units_per_voxel = 1024;
inline constexpr int tile_width = 8;
inline constexpr int units_per_tile = units_per_voxel * tile_width;
inline constexpr std::uint64_t voxels_per_tile = 512;
inline constexpr std::uint64_t rows_per_tile = 64;
/// Of the kernels that have a workgroup for each tile.
inline constexpr std::uint32_t lanes_per_tile = rows_per_tile;
/// Nodes on each side, over which a calm surface is levelled.
inline constexpr int levelling_reach = 4;

struct LatticeRecord {
  gpu::Vec3i low;  ///< The domain's corners
  gpu::Vec3i high;
  gpu::Vec3i up;           ///< 1 along the vertical axis
  std::int32_t cell = 0;   ///< Between the nodes of the bulk's field
  std::int32_t reach = 0;  ///< The most, of a particle in the field of drops and sheets
  float spacing = 0;
  float metres = 0;      ///< In a unit
  float speed_unit = 1;  ///< m/s, of sums of velocities

  void describe(gpu::RecordLayout& record) const {
    record.named("Lattice").field("low", low).field("high", high).field("up", up).field("cell", cell);
    record.field("reach", reach)
        .field("spacing", spacing)
        .field("metres", metres)
        .field("speed_unit", speed_unit);
  }
};

/// The tiles and the nodes that are at hand while some tiles are meshed.
struct BlockRecord {
  gpu::Vec3i first_tile;
  gpu::Vec3i tiles;
  gpu::Vec3i first_node;
  gpu::Vec3i nodes;

  void describe(gpu::RecordLayout& record) const {
    record.named("Block").field("first_tile", first_tile).field("tiles", tiles);
    record.field("first_node", first_node).field("nodes", nodes);
  }
};

class Lattice {
 public:
  /// The scene and the options are valid.
  Lattice(const Scene& scene, const Meshing& options);

  LatticeRecord record(float speed_unit) const;
  double unit() const { return unit_; }  ///< m
  const glm::ivec3& low() const { return low_; }
  const glm::ivec3& up() const { return up_; }
  glm::dvec3 to_metres(const glm::dvec3& point) const { return corner_ + (point - glm::dvec3(low_)) * unit_; }

  /// All that may hold some of the surface.
  CellBox tiles() const;
  /// No tile has any surface if it is more tiles than this from every particle.
  int reach_in_tiles() const;
  /// The most voxels that one particle adds to.
  double voxels_per_particle() const;

  /// The nodes on which the mesh of some tiles depends.
  CellBox nodes_for(const CellBox& tiles) const;
  double most_nodes_for_a_tile() const;
  /// The points of the particles that add to some nodes.
  CellBox points_for(const CellBox& nodes) const;

 private:
  CellBox nodes_around(const CellBox& points) const;
  glm::ivec3 margin_of_nodes() const;

  double unit_;
  double spacing_;
  int reach_;
  int cell_;
  glm::dvec3 corner_;  ///< m
  glm::ivec3 low_;
  glm::ivec3 high_;
  glm::ivec3 up_;
};

/// Sorts tiles along Morton's curve, on which each cube of an octree is one stretch, and on which no tile
/// comes before one that lies below it along every axis.
std::uint64_t morton_key(const glm::ivec3& tile);

}  // namespace myriad::meshing
