#include "meshing/shaders.hpp"

#include "collision/surfaces.hpp"

namespace myriad::meshing {

gpu::Shader mesh_shader(const std::string& name, bool has_solids, const std::string& particles) {
  using gpu::declare_constant;
  const std::string declarations =
      particles + (has_solids ? collision::shader_access(nullptr).declarations : "") +
      gpu::declare_records<LatticeRecord, BlockRecord, SlotRun>() +
      declare_constant("HAS_SOLIDS", has_solids) + declare_constant("STENCIL_ROWS", 16U) +
      declare_constant("VOXEL_UNITS", std::uint32_t{units_per_voxel}) +
      declare_constant("LEVELLING_REACH", std::uint32_t{levelling_reach});
  const bool takes_a_tile = name == "classify" || name == "count" || name == "vertices";
  return {"meshing/" + name + ".wgsl", declarations, takes_a_tile ? lanes_per_tile : 128U};
}

std::vector<gpu::Shader> mesh_shaders(const std::string& particles) {
  std::vector<gpu::Shader> all{mesh_shader("census", false, particles), mesh_shader("cover", true)};
  for (const char* name : {"level", "sharpen", "classify", "assign", "field", "count", "triangles"})
    all.push_back(mesh_shader(name));
  for (const bool has_solids : {false, true}) {
    for (const char* name : {"to_nodes", "to_voxels"})
      all.push_back(mesh_shader(name, has_solids, particles));
    for (const char* name : {"normalise", "vertices"}) all.push_back(mesh_shader(name, has_solids));
  }
  return all;
}

}  // namespace myriad::meshing
