#include "fluid/flip/shaders.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "fluid/emitter.hpp"
#include "fluid/flip/materials.hpp"
#include "fluid/flip/records.hpp"
#include "fluid/friction.hpp"
#include "geometry/stirrer.hpp"
#include "rigid/bodies.hpp"
#include "rigid/pistons.hpp"
#include "space/grid/tiling.hpp"

namespace myriad::fluid::flip {
namespace {

using gpu::declare_constant;

enum class Solids : std::uint8_t { unused, if_any, needed, loaded, deforming, crowded, emitting };

struct ShaderRow {
  std::string_view name;  ///< That of its file, and then perhaps a space and a form of it
  /// The lanes of a workgroup in three dimensions and in two.
  std::array<std::uint32_t, 2> lanes{128, 128};
  Solids solids = Solids::unused;
  bool Variant::* needs = nullptr;
};

constexpr std::array<std::uint32_t, 2> one_lane{1, 1};
constexpr std::array<std::uint32_t, 2> usual{128, 128};
constexpr std::array<std::uint32_t, 2> wide{256, 256};
constexpr std::array<std::uint32_t, 2> narrow{64, 64};
constexpr std::array<std::uint32_t, 2> for_each_limb{96, 96};
constexpr std::array<std::uint32_t, 2> for_two_cells{256, 32};
constexpr std::array<std::uint32_t, 2> for_a_tile{256, 64};

// In place of a particle's compression, and far above any. See "fluid/flip/shape_drive.wgsl".
constexpr std::uint32_t driven_mark = 1U << 31U;

// In the order of a step.
constexpr std::array shader_rows{
    ShaderRow{"clock", one_lane},
    ShaderRow{"open_inlet", one_lane},
    ShaderRow{"lead_pistons", one_lane},
    ShaderRow{"shape_survey", narrow, Solids::emitting},
    ShaderRow{"shape_occupy", wide, Solids::emitting},
    ShaderRow{"shape_emit reserving", wide, Solids::emitting},
    ShaderRow{"emit reserving", usual, Solids::if_any},
    ShaderRow{"bin_count", wide},
    ShaderRow{"bin_scatter", wide},
    ShaderRow{"keep_owned", wide},
    ShaderRow{"find_tiles", narrow},
    ShaderRow{"mark_tiles", narrow, Solids::needed},
    ShaderRow{"open_tiles", narrow, Solids::if_any},
    ShaderRow{"empty_field", narrow},
    ShaderRow{"to_grid", for_a_tile},
    ShaderRow{"materials/to_centres", for_a_tile, Solids::unused, &Variant::materials},
    ShaderRow{"materials/to_centres states", for_a_tile, Solids::unused, &Variant::thick},
    ShaderRow{"materials/blend", usual, Solids::unused, &Variant::materials},
    ShaderRow{"measure", usual, Solids::if_any},
    ShaderRow{"classify"},
    ShaderRow{"materials/curvatures", narrow, Solids::unused, &Variant::capillary},
    ShaderRow{"materials/jumps", usual, Solids::unused, &Variant::capillary},
    ShaderRow{"predict"},
    ShaderRow{"assemble", {128, 64}},
    ShaderRow{"begin_solve", for_each_limb},
    ShaderRow{"mouth", narrow},
    ShaderRow{"mouth shaped", narrow, Solids::emitting},
    ShaderRow{"materials/nozzle", narrow, Solids::unused, &Variant::thick},
    ShaderRow{"materials/nozzle shaped", narrow, Solids::emitting, &Variant::thick},
    ShaderRow{"inflow", narrow},
    ShaderRow{"balance", narrow},
    ShaderRow{"coarsen", for_a_tile},
    ShaderRow{"smooth falling", for_two_cells},
    ShaderRow{"smooth coarsest", for_two_cells},
    ShaderRow{"smooth rising", for_two_cells},
    ShaderRow{"materials/soak", usual, Solids::unused, &Variant::soaked},
    ShaderRow{"materials/open_faces", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/open_nodes", usual, Solids::if_any, &Variant::thick},
    ShaderRow{"materials/open_pressures", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/open_stress", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/hand_pressure", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/push_stress", usual, Solids::loaded, &Variant::thick},
    ShaderRow{"materials/flow", usual, Solids::if_any, &Variant::thick},
    ShaderRow{"materials/trial", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/return_stress", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/slow_films", usual, Solids::if_any, &Variant::thick},
    ShaderRow{"materials/apply_stress", usual, Solids::unused, &Variant::thick},
    ShaderRow{"materials/restate", usual, Solids::unused, &Variant::thick},
    ShaderRow{"multiply", for_two_cells},
    ShaderRow{"push_solids", for_a_tile, Solids::loaded},
    ShaderRow{"respond", narrow, Solids::loaded},
    ShaderRow{"push_water", for_a_tile, Solids::loaded},
    ShaderRow{"push_nodes", for_a_tile, Solids::deforming},
    ShaderRow{"respond_nodes", wide, Solids::deforming},
    ShaderRow{"pull_nodes", for_a_tile, Solids::deforming},
    ShaderRow{"choose_step", for_each_limb},
    ShaderRow{"descend", for_a_tile},
    ShaderRow{"end_solve", one_lane},
    ShaderRow{"check_solve", for_a_tile},
    ShaderRow{"project"},
    ShaderRow{"materials/stress_changes", usual, Solids::unused, &Variant::thick},
    ShaderRow{"keep_pushes", wide, Solids::deforming},
    ShaderRow{"extend"},
    ShaderRow{"keep_points", wide, Solids::needed},
    ShaderRow{"wet_ropes", narrow, Solids::loaded},
    ShaderRow{"list_bodies", narrow, Solids::crowded},
    ShaderRow{"shape_yield", wide, Solids::emitting},
    ShaderRow{"shape_number", wide, Solids::emitting},
    ShaderRow{"shape_drive", wide, Solids::emitting},
    ShaderRow{"shape_emit", wide, Solids::emitting},
    ShaderRow{"emit", usual, Solids::if_any},
    ShaderRow{"advect"},
    ShaderRow{"collide", narrow, Solids::needed},
    ShaderRow{"splash", narrow, Solids::loaded},
    ShaderRow{"end_advection", one_lane},
    ShaderRow{"carry_spray", narrow, Solids::loaded},
};

std::string declare_form(std::string_view name) {
  if (name.starts_with("materials/to_centres")) return declare_constant("STATES", name.ends_with("states"));
  if (name.starts_with("mouth") || name.starts_with("materials/nozzle"))
    return declare_constant("SHAPED", name.ends_with("shaped"));
  if (name.starts_with("emit") || name.starts_with("shape_emit"))
    return declare_constant("RESERVES", name.ends_with("reserving"));
  if (!name.starts_with("smooth")) return "";
  const bool is_coarsest = name.ends_with("coarsest");
  return declare_constant("FALLING", name.ends_with("falling")) +
         declare_constant("RISING", name.ends_with("rising")) + declare_constant("COARSEST", is_coarsest) +
         declare_constant("SWEEPS", is_coarsest ? 12U : 3U);
}

std::string declare_stages() {
  const auto stage = [](const char* name, Stage value) {
    return declare_constant(name, static_cast<std::uint32_t>(value));
  };
  return stage("RELAX", Stage::relax) + stage("PREDICT", Stage::predict) + stage("ITERATE", Stage::iterate) +
         stage("FINISH", Stage::finish) + stage("REPORT", Stage::report);
}

}  // namespace

gpu::Shader Variant::shader(std::string_view name) const {
  const ShaderRow& row =
      shader_rows.at(std::ranges::find(shader_rows, name, &ShaderRow::name) - shader_rows.begin());
  const auto axes = static_cast<std::uint32_t>(dimensions);
  // The counts are for #for, which takes no expression.
  std::string declarations =
      declare_fluid({.dimensions = dimensions, .periodic = periodic}) + space::declare_tiling(dimensions) +
      gpu::declare_records<Constants, SolveRecord, FrictionRecord, EmitterRecord, geometry::StirrerRecord>() +
      declare_constant("COLLIDERS", colliders) + declare_constant("SCREENS", screens) +
      declare_constant("DEFORMABLES", deformables) + declare_constant("CORNER_COUNT", 1U << axes) +
      declare_constant("NODE_KINDS", axes + 1) + declare_constant("SUM_PAIRS", 4U) +
      declare_constant("AXIS_PAIRS", axes * (axes - 1) / 2) +
      declare_constant("HALVES_WIDE_VOLUMES", halves_wide_fields) +
      declare_constant("MAX_ITERATIONS", max_iterations) + declare_form(name) +
      declare_constant("MATERIALS", materials) + declare_constant("CAPILLARY", capillary) +
      declare_constant("THICK", thick);
  if (materials)
    declarations += gpu::declare_records<MaterialsRecord>() + declare_constant("SOAKED", soaked) +
                    declare_constant("LOADS", spray_loads) +
                    declare_constant("STRESS_RENEWAL", stress_renewal);
  if (name == "lead_pistons") declarations += gpu::declare_records<rigid::PistonState>();
  if (name == "predict") declarations += declare_constant("ZONES", zones) + Zones::declarations();
  if (name.starts_with("emit") && !colliders) declarations += declare_solids(false);
  if (name == "advect")
    declarations += declare_constant("COMPACT", compact) + declare_constant("SPRAY_LOADS", spray_loads) +
                    declare_constant("SHAPED_EMITTERS", shaped_emitters);
  if (name == "advect" || name == "shape_drive") declarations += declare_constant("DRIVEN", driven_mark);
  if (name == "open_tiles" || name == "collide" || name == "splash")
    declarations += declare_constant("CROWDED", crowded);
  if (row.solids == Solids::emitting)
    declarations += declare_solids(true) + gpu::declare_records<ShapeLatticeRecord>();
  else if (row.solids != Solids::unused && colliders)
    declarations += declare_solids(true) +
                    gpu::declare_records<Response, rigid::BodyLoads, rigid::Forecast>() +
                    rigid::declare_parts() + declare_stages();
  return {fmt::format("fluid/flip/{}.wgsl", name.substr(0, name.find(' '))), declarations,
          row.lanes.at(3 - axes)};
}

std::vector<gpu::Shader> Variant::shaders() const {
  std::vector<gpu::Shader> all;
  const std::array is_used{true,        true,    colliders,      spray_loads,
                           deformables, crowded, shaped_emitters};  // For each of Solids
  for (const ShaderRow& row : shader_rows)
    if (is_used.at(static_cast<std::size_t>(row.solids)) && (row.needs == nullptr || this->*row.needs))
      all.push_back(shader(row.name));
  return all;
}

}  // namespace myriad::fluid::flip
