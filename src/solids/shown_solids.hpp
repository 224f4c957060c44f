#pragma once

#include <deque>

#include "solids/solids.hpp"
#include "system/contents.hpp"

namespace myriad::solids {

/// The solids as meshes for the renderer; see SolidSet. Nothing is allocated until they are asked for.
class ShownSolids {
 public:
  ShownSolids(gpu::Context& context, const Solids& solids) : context_(&context), solids_(&solids) {}

  std::vector<system::SolidSet::Mesh> meshes();
  /// After meshes().
  gpu::Bindings show(const glm::dvec3& anchor) const;
  static std::string wgsl();

 private:
  gpu::Context* context_;
  const Solids* solids_;
  std::deque<geometry::Triangles> outlines_;  ///< Of boxes and spheres, which the solver has no points for
  gpu::Table outline_points_;
  gpu::Buffer anchor_;
};

}  // namespace myriad::solids
