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

/// Writes a tree's faces into `arranged`, along a curve through the box from `low` to `high`.
void arrange_faces(const Device& device, const Tree& tree, std::span<const gpu::Row> faces,
                   const gpu::Table& points, const glm::ivec3& low, const glm::ivec3& high,
                   const gpu::Table& arranged);

/// Fits a tree's boxes to where its points are, each time it is run. Of the points' fourth words, a box holds
/// the greatest, and the least of their two low bits.
class TreeFitter {
 public:
  TreeFitter(gpu::Context& context, const Tree& tree, const gpu::Table& faces, const gpu::Table& points,
             const gpu::Table& boxes);
  void run() const { plan_.run(); }

  static std::vector<gpu::Shader> shaders();

 private:
  std::array<gpu::Table, 2> levels_;
  compute::Plan plan_;
};

}  // namespace myriad::solids
