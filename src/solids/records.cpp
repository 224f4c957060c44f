#include "solids/records.hpp"

namespace myriad::solids {

std::string declare_solids() {
  const auto form = [](const char* name, Form value) {
    return gpu::declare_constant(name, static_cast<std::uint32_t>(value));
  };
  using gpu::declare_constant;
  return gpu::declare_records<FrameRecord, Tree, Figure, Pose, TimeStep>() + form("BOX", Form::box) +
         form("SPHERE", Form::sphere) + form("MESH", Form::mesh) + form("PLIANT", Form::pliant) +
         declare_constant("RIGID", role::rigid) + declare_constant("WET", role::wet) +
         declare_constant("FILLED", role::filled) + declare_constant("MEASURED", role::measured) +
         declare_constant("YIELDS", role::yields) + declare_constant("SINK", role::sink) +
         declare_constant("MOVES", role::moves) + declare_constant("NO_FIGURE", no_figure) +
         declare_constant("BRANCHES", 4U) + declare_constant("MAX_FIGURES", std::uint32_t{max_figures}) +
         declare_constant("FARTHEST_POINT", std::uint32_t{farthest_point});
}

gpu::Shader solid_shader(const std::string& name, const std::string& more_declarations,
                         std::uint32_t workgroup_size) {
  return {"solids/" + name + ".wgsl", declare_solids() + more_declarations, workgroup_size};
}

}  // namespace myriad::solids
