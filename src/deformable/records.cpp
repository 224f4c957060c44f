#include "deformable/records.hpp"

namespace myriad::deformable {

static_assert(max_materials * sizeof(Material) <= 64 * std::size_t{1024});

gpu::Shader deformable_shader(const std::string& name, const std::string& more_declarations) {
  using gpu::declare_constant;
  // A pair is listed from this many times the distance at which it touches.
  const std::string pair_margin = "const PAIR_MARGIN = 1.4;\n";
  return collision::shape_shader(
      "deformable/" + name,
      gpu::declare_records<Material, SubstepSchedule, Counts, Fault>() + pair_margin +
          declare_constant("MAX_MATERIALS", max_materials) + declare_constant("PINNED", pinned_bit) +
          declare_constant("LINKS_SHIFT", links_shift) + declare_constant("MAX_PAIRS", max_pairs) +
          declare_constant("USUAL_PAIRS", usual_pairs) +
          declare_constant("WIDEST_COFACTOR", widest_cofactor) +
          declare_constant("ABSURD_SPEED", absurd_speed) + more_declarations);
}

}  // namespace myriad::deformable
