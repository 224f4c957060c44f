#pragma once

#include "fluid/flip/model.hpp"
#include "space/grid/sparse_grid.hpp"

namespace myriad::fluid::flip {

/// The sparse grid and its fields. Nothing in them outlasts a step, and fields that are never in use together
/// share a texture.
class Fields {
 public:
  Fields(gpu::Context& context, const Model& model, const space::TileTotals& capacity);

  const space::SparseGrid& grid() const { return grid_; }
  /// Those of the grid, and each field by the name that the shaders give it.
  const gpu::Bindings& bindings() const { return bindings_; }
  /// The wide fields that the particles fill besides `transferred`.
  const std::vector<const char*>& of_materials() const { return of_materials_; }
  /// Binds a field to another name, with its second half if it has one.
  gpu::Bindings bind_as(const std::string& name, const std::string& field) const;
  /// The matrices of one level and the next lie in different textures, since one is made from the other.
  static const char* stencils(std::uint32_t level) { return level % 2 == 0 ? "stencils" : "odd_stencils"; }
  /// None if the scene has no such field.
  std::optional<gpu::TexelFormat> format_of(const std::string& field) const;

  static double bytes_for(const Model& model, const space::TileTotals& capacity);

 private:
  space::SparseGrid grid_;
  std::vector<gpu::Volume> volumes_;
  gpu::Bindings bindings_;
  std::map<std::string, gpu::TexelFormat> formats_;
  std::vector<const char*> of_materials_;
};

}  // namespace myriad::fluid::flip
