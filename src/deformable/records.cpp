#include "deformable/records.hpp"

#include <fmt/format.h>

namespace myriad::deformable {

static_assert(max_materials * sizeof(Material) <= 64 * std::size_t{1024});
static_assert(2 * near_tangle_bit == 1U << rays_shift && max_nodes == 1U << weight_shift);

gpu::Dispatch after(std::uint32_t done, gpu::Dispatch dispatch) {
  dispatch.dynamic_offsets.assign(1, static_cast<std::uint32_t>(done * gpu::offset_alignment));
  return dispatch;
}

gpu::Shader deformable_shader(const std::string& name, const std::string& more_declarations) {
  using gpu::declare_constant;
  static const std::string declarations =
      gpu::declare_records<Material, SubstepSchedule, Counts, Level, Rounds, Fault>() +
      fmt::format("const FINE_MARGIN = {:.3f};\nconst COARSE_MARGIN = {:.3f};\n", fine_margin,
                  coarse_margin) +
      "const GROWING_TIME = 0.25; // s, in which a thickness grows from nothing\n" +
      declare_constant("MAX_MATERIALS", max_materials) + declare_constant("CARRIED", carried_bit) +
      declare_constant("SEWN", sewn_bit) + declare_constant("PINNED", pinned_bit) +
      declare_constant("LINKS_SHIFT", links_shift) + declare_constant("LAYERED", layered_bit) +
      declare_constant("TANGLED", tangled_bit) + declare_constant("CROSSED", crossed_bit) +
      declare_constant("NEAR_TANGLE", near_tangle_bit) + declare_constant("RAYS_SHIFT", rays_shift) +
      declare_constant("MAX_LISTED", max_listed) + declare_constant("MAX_NOTED", max_noted) +
      declare_constant("ROUNDS", zone_rounds) + declare_constant("NUDGING_ROUNDS", nudging_rounds) +
      declare_constant("WEIGHT_SHIFT", weight_shift) + declare_constant("WHOLE_WEIGHT", whole_weight) +
      declare_constant("ROW_WORDS", 4U) + declare_constant("WIDEST_COFACTOR", widest_cofactor) +
      declare_constant("ABSURD_SPEED", absurd_speed);
  return collision::shape_shader("deformable/" + name, declarations + more_declarations);
}

}  // namespace myriad::deformable
