#pragma once
// Builds and refits the BVHs of "collision/bvh.wgsl" on the GPU. A face is three rows of a table of points,
// and a word that goes with it.

#include "collision/records.hpp"
#include "compute/plan.hpp"
#include "gpu/table.hpp"

namespace myriad::collision {

/// The BVH whose faces and boxes follow those of `before`.
Bvh bvh_after(const Bvh& before, std::uint32_t faces);
/// The rows of boxes that a BVH and those before it take.
std::uint64_t box_rows_through(const Bvh& bvh);

/// Writes a BVH's faces from its `first` on into `arranged`. Each run under a node is halved across its
/// longest side, and each half again, so that boxes hardly overlap.
void arrange_faces(const Device& device, const Bvh& bvh, std::uint32_t first, std::span<const gpu::Row> faces,
                   const gpu::Table& points, const gpu::Table& arranged);

/// What the fourth words of a box's corners hold.
enum class Bounds : std::uint8_t {
  plain,  ///< Nothing
  slabs,  ///< See "collision/slab.wgsl"
};

/// Fits a BVH's boxes to where its points are, each time it is run.
class BvhFitter {
 public:
  BvhFitter(gpu::Context& context, const Bvh& bvh, const gpu::Table& faces, const gpu::Table& points,
            const gpu::Table& boxes, Bounds bounds);
  void run() const { plan_.run(); }

  static std::vector<gpu::Shader> shaders();

 private:
  std::array<gpu::Table, 2> levels_;
  compute::Plan plan_;
};

}  // namespace myriad::collision
