#include <fmt/ranges.h>
#include <algorithm>
#include <ranges>

#include "scene/check_values.hpp"
#include "scene/key_queries.hpp"
#include "scene/materials.hpp"

namespace myriad::scene {
namespace {

void refuse_for_sph(const Scene& scene) {
  std::vector<std::string> keys = keys_set_with(trait::flip_only, scene);
  if (!scene.fluid.materials.empty()) keys.emplace_back("fluid.materials");
  for (const MaterialUse& use : material_uses(scene))
    if (!use.name.empty() && use.name != own_material) keys.push_back(use.key);
  if (!keys.empty())
    throw SceneError(
        keys.front(),
        R"(needs fluid.solver = "flip"; the SPH has one Newtonian liquid, without surface tension)");
}

void check_name(const Scene& scene, std::size_t index, const std::string& key) {
  const Material& material = scene.fluid.materials[index];
  if (material.name.empty() || std::ranges::any_of(material.name, [](unsigned char c) { return c < ' '; }))
    throw SceneError(key + ".name", "must not be empty, or hold a line break or another control character");
  if (material.name == own_material)
    throw SceneError(key + ".name", fmt::format("\"{}\" names the material of [fluid] itself", own_material));
  if (std::ranges::count(scene.fluid.materials | std::views::take(index), material.name, &Material::name) > 0)
    throw SceneError(key + ".name", fmt::format("\"{}\" already names a material", material.name));
  if (!material.preset.empty() && material_number(presets(), material.preset) == presets().size())
    throw SceneError(key + ".preset",
                     fmt::format("\"{}\" is none of {}", material.preset,
                                 fmt::join(presets() | std::views::transform(&MaterialValues::name), ", ")));
}

void check_agreement(const Material& given, const MaterialValues& values, const std::string& key) {
  const auto refuse = [&](const std::optional<double>& value, const char* name, const char* reason) {
    if (value) throw SceneError(member_key(key, name), reason);
  };
  if (values.is_granular()) {
    refuse(given.yield_stress, "yield_stress",
           "is for a liquid, but a friction_angle makes this grains; did you mean cohesion?");
    constexpr const char* for_liquids = "is for a liquid, but a friction_angle makes this grains";
    refuse(given.flow_index, "flow_index", for_liquids);
    refuse(given.surface_tension, "surface_tension", for_liquids);
    refuse(given.contact_angle, "contact_angle", for_liquids);
  } else {
    refuse(given.cohesion, "cohesion",
           "is for grains, which have a friction_angle; did you mean yield_stress?");
    refuse(given.crush_strength, "crush_strength", "is for grains, which have a friction_angle");
  }
  if (values.crush_strength == 0) refuse(given.hardening, "hardening", "needs a crush_strength");
  if (values.surface_tension == 0) refuse(given.contact_angle, "contact_angle", "needs a surface_tension");
  for (const double part : given.colour.value_or(Vec3{})) check_range(key + ".colour", part, 0, 1);
}

// Whether a material with a surface tension would have another angle if [fluid] had none.
bool takes_fluids_angle(Scene scene) {
  const auto angles = [&] {
    std::vector<double> all;
    for (const MaterialValues& one : materials_of(scene))
      if (one.surface_tension > 0) all.push_back(one.contact_angle);
    return all;
  };
  const std::vector<double> given = angles();
  scene.fluid.contact_angle = Fluid{}.contact_angle;
  return angles() != given;
}

}  // namespace

void check_materials(const Scene& scene) {
  if (solver_of(scene) == FluidSolver::sph) refuse_for_sph(scene);
  const std::vector<MaterialValues> materials = materials_of(scene);
  for (std::size_t index = 0; index < scene.fluid.materials.size(); ++index) {
    const std::string key = element_key("fluid.materials", index);
    check_name(scene, index, key);
    check_agreement(scene.fluid.materials[index], materials[1 + index], key);
  }
  for (const MaterialUse& use : material_uses(scene)) {
    const std::uint32_t number = material_number(materials, use.name);
    if (number == materials.size())
      throw SceneError(use.key,
                       fmt::format("\"{}\" is none of {}", use.name, fmt::join(material_names(scene), ", ")));
    if (number >= max_materials)
      throw SceneError(use.key,
                       fmt::format("is one too many: a scene has at most {} materials, with that of [fluid]",
                                   max_materials));
  }
  if (scene.fluid.contact_angle != Fluid{}.contact_angle && !takes_fluids_angle(scene))
    throw SceneError("fluid.contact_angle",
                     "needs a surface_tension in [fluid]; a preset has its own angle, which "
                     "an entry of fluid.materials can change");
  const auto [lightest, densest] = std::ranges::minmax(materials, {}, &MaterialValues::density);
  if (densest.density > max_density_ratio * lightest.density * (1 + 1e-9))
    throw SceneError(
        "fluid.materials",
        fmt::format(R"("{}" is {:.4g} times as dense as "{}", and the limit is {:g}{})", densest.name,
                    densest.density / lightest.density, lightest.name, max_density_ratio,
                    densest.name == own_material || lightest.name == own_material
                        ? "; fluid.density counts even if nothing is made of it"
                        : ""));
}

}  // namespace myriad::scene
