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
  /// These come after meshes().
  std::vector<system::SolidSet::Instance> instances() const;
  gpu::Bindings show(const glm::dvec3& anchor) const;
  static std::string wgsl();

 private:
  using Mesh = system::SolidSet::Mesh;
  using Instance = system::SolidSet::Instance;

  void add_deformables(std::vector<Mesh>& meshes);
  void add_ropes(std::vector<Mesh>& meshes, std::vector<gpu::Row>& points);

  gpu::Context* context_;
  const Solids* solids_;
  std::deque<std::vector<Triangle>> faces_;  ///< Of boxes, spheres and ropes, which the solver has none for
  std::map<std::uint32_t, std::uint32_t> meshes_of_parts_;
  std::vector<Instance> lasting_;  ///< Of cloths, soft bodies and ropes
  gpu::Table outline_points_;
  gpu::Buffer anchor_;
};

}  // namespace myriad::solids
