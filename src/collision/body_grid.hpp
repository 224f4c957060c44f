#pragma once

#include "collision/records.hpp"
#include "gpu/kernel.hpp"
#include "gpu/table.hpp"

namespace myriad::collision {

/// Finds the bodies near a point, for "collision/nearby.wgsl". A few bodies need none, and it is then idle.
class BodyGrid {
 public:
  /// `solids` has `frame`, `shapes` and `poses`.
  BodyGrid(gpu::Context& context, const FrameRecord& frame, const gpu::Bindings& solids);

  /// Queues its making from the poses and the growths.
  void build() const;
  const gpu::Table& table() const { return table_; }
  /// A row for each body, whose x is how far beyond its surface it is to be found, in m.
  const gpu::Table& growths() const { return growths_; }

  static std::vector<gpu::Shader> shaders();

 private:
  gpu::Context* context_;
  gpu::Table table_;
  gpu::Table growths_;
  gpu::Buffer heads_;
  gpu::Buffer links_;
  std::vector<gpu::Dispatch> kernels_;
};

}  // namespace myriad::collision
