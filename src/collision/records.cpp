#include "collision/records.hpp"

namespace myriad::collision {

std::string declare_shapes(CoverKernel cover) {
  const auto kind = [](const char* name, ShapeKind value) {
    return gpu::declare_constant(name, static_cast<std::uint32_t>(value));
  };
  using gpu::declare_constant;
  return gpu::declare_records<FrameRecord, Bvh, CollisionShape, Pose, TimeStep>() +
         kind("BOX", ShapeKind::box) + kind("SPHERE", ShapeKind::sphere) + kind("MESH", ShapeKind::mesh) +
         kind("DEFORMING", ShapeKind::deforming) + declare_constant("RIGID", role::rigid) +
         declare_constant("WET", role::wet) + declare_constant("FILLED", role::filled) +
         declare_constant("MEASURED", role::measured) + declare_constant("NODAL_LOADS", role::nodal_loads) +
         declare_constant("SINK", role::sink) + declare_constant("MOVES", role::moves) +
         declare_constant("OBSTACLE", role::obstacle) + declare_constant("WALL", role::wall) +
         declare_constant("OWN_COVER_KERNEL", cover == CoverKernel::own) +
         declare_constant("NO_SHAPE", no_shape) + declare_constant("BRANCHES", 4U) +
         declare_constant("MAX_SHAPES", std::uint32_t{max_shapes}) +
         declare_constant("FARTHEST_POINT", std::uint32_t{farthest_point});
}

gpu::Shader shape_shader(const std::string& name, const std::string& more_declarations,
                         std::uint32_t workgroup_size) {
  return {name + ".wgsl", declare_shapes() + more_declarations, workgroup_size};
}

}  // namespace myriad::collision
