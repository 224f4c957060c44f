#include "rigid/records.hpp"

namespace myriad::rigid {

using gpu::declare_constant;

std::string declare_parts() {
  const auto form = [](const char* name, Form value) {
    return declare_constant(name, static_cast<std::uint32_t>(value));
  };
  return declare_constant("PART_ROWS", part_rows) + form("BOX_FORM", Form::box) +
         form("SPHERE_FORM", Form::sphere) + form("HULL_FORM", Form::hull) +
         form("TRIANGLES_FORM", Form::triangles) + form("CYLINDER_FORM", Form::cylinder) +
         form("CAPSULE_FORM", Form::capsule);
}

gpu::Shader rigid_shader(const std::string& name, Links links) {
  return collision::shape_shader(
      "rigid/" + name,
      gpu::declare_records<BodyLoads, Settings, Status>() + declare_parts() +
          declare_constant("BOUNDS_ROWS", bounds_rows) + declare_constant("POINTS", manifold_points) +
          declare_constant("FORCE_ROWS", force_rows) + declare_constant("MANIFOLD_ROWS", manifold_rows) +
          declare_constant("MOST_MANIFOLDS", most_manifolds) + declare_constant("JOINT_ROWS", joint_rows) +
          declare_constant("JOINT_STATE_ROWS", joint_state_rows) + declare_constant("SHARED", shared_batch) +
          declare_constant("ASLEEP_BATCH", asleep_batch) + declare_constant("BID_ROUNDS", bid_rounds) +
          declare_constant("JOINTS", links != Links::none) +
          declare_constant("ROPES", links == Links::ropes));
}

}  // namespace myriad::rigid
