#pragma once
// Builds and refits the trees of "solids/tree.wgsl" on the GPU. A face is three rows of a table of points,
// and a word that goes with it.

#include "compute/plan.hpp"
#include "gpu/table.hpp"
#include "solids/records.hpp"

namespace myriad::solids {

/// The tree whose faces and boxes follow those of `before`.
Tree tree_after(const Tree& before, std::uint32_t faces);
/// The rows of boxes that a tree and those before it take.
std::uint64_t box_rows_through(const Tree& tree);

/// Writes a tree's faces from its `first` on into `arranged`. Each run under a node is halved across its
/// longest side, and each half again, so that boxes hardly overlap.
void arrange_faces(const Device& device, const Tree& tree, std::uint32_t first,
                   std::span<const gpu::Row> faces, const gpu::Table& points, const gpu::Table& arranged);

/// What the fourth words of a box's corners hold.
enum class Bounds : std::uint8_t {
  stamped,  ///< Of the points' fourth words, the least of their two low bits, and the greatest
  slabs,    ///< See "solids/slab.wgsl"
};

/// Fits a tree's boxes to where its points are, each time it is run.
class TreeFitter {
 public:
  TreeFitter(gpu::Context& context, const Tree& tree, const gpu::Table& faces, const gpu::Table& points,
             const gpu::Table& boxes, Bounds bounds);
  void run() const { plan_.run(); }

  static std::vector<gpu::Shader> shaders();

 private:
  std::array<gpu::Table, 2> levels_;
  compute::Plan plan_;
};

}  // namespace myriad::solids
