#include "render/shaders.hpp"

#include "render/meshes.hpp"
#include "render/spheres.hpp"
#include "render/strokes.hpp"
#include "space/store/records.hpp"

namespace myriad::render {

using gpu::declare_constant;

gpu::Shader picture_shader(const std::string& name) {
  const auto kind = [](std::string_view constant, Sight::Kind value) {
    return declare_constant(constant, static_cast<std::uint32_t>(value));
  };
  static const std::string declarations =
      gpu::declare_records<Projection, Palette, Stage, StripRecord, Stroke>() +
      declare_constant("TILE", tile_side) + declare_constant("STOPS", stops_per_kind) +
      declare_constant("STROKES", strokes_per_draw) + kind("FLOOR", Sight::Kind::floor) +
      kind("COLLIDER", Sight::Kind::collider) + kind("CLOTH", Sight::Kind::cloth) +
      kind("SOFT_BODY", Sight::Kind::soft_body) + kind("FLUID", Sight::Kind::fluid);
  return {"render/" + name + ".wgsl",
          name.starts_with("mesh") ? declarations + declare_meshes() : declarations, tile_side * tile_side};
}

std::vector<gpu::Shader> picture_shaders() {
  std::vector<gpu::Shader> all;
  for (const char* name : {"mesh_vertices", "mesh_faces", "backdrop", "resolve_spheres", "resolve_water",
                           "smooth_water", "occlusion", "shade", "shade_water", "present", "strokes"})
    all.push_back(picture_shader(name));
  return all;
}

std::vector<gpu::Shader> sphere_shaders(const particles::Model* plain) {
  const std::string declarations = (plain != nullptr ? plain->declarations() : space::declare_space()) +
                                   declare_constant("PLAIN", plain != nullptr) +
                                   gpu::declare_records<Projection, StripRecord, Cloud>();
  return {{"render/splat.wgsl", declarations, cluster_size},
          {"render/large_spheres.wgsl", declarations, cluster_size}};
}

}  // namespace myriad::render
