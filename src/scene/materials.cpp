#include "scene/materials.hpp"

#include <algorithm>
#include <set>

#include "scene/key.hpp"

namespace myriad {
namespace {

MaterialValues filled_in(const Material& given, MaterialValues values) {
  const std::span presets = scene::presets();
  if (const auto preset =
          std::ranges::find(presets, given.preset.empty() ? given.name : given.preset, &MaterialValues::name);
      preset != presets.end())
    values = *preset;
  if (given.friction_angle && !values.is_granular())
    values = {.name = {}, .density = values.density, .viscosity = 0, .colour = Vec3{0.76, 0.64, 0.42}};
  return {given.name,
          given.density.value_or(values.density),
          given.viscosity.value_or(values.viscosity),
          given.yield_stress.value_or(values.yield_stress),
          given.flow_index.value_or(values.flow_index),
          given.surface_tension.value_or(values.surface_tension),
          given.contact_angle.value_or(values.contact_angle),
          given.friction_angle.value_or(values.friction_angle),
          given.cohesion.value_or(values.cohesion),
          given.crush_strength.value_or(values.crush_strength),
          given.hardening.value_or(values.hardening),
          given.colour ? given.colour : values.colour};
}

}  // namespace

// docs/materials.md says where such values are found.
std::span<const MaterialValues> scene::presets() {
  static const std::vector<MaterialValues> all{
      {.name = "water", .density = 998, .viscosity = 1.0e-6, .surface_tension = 0.0728},
      {.name = "olive oil",
       .density = 911,
       .viscosity = 9.2e-5,
       .surface_tension = 0.032,
       .colour = Vec3{0.72, 0.66, 0.12}},
      {.name = "mercury",
       .density = 13546,
       .viscosity = 1.15e-7,
       .surface_tension = 0.486,
       .contact_angle = 140,
       .colour = Vec3{0.72, 0.73, 0.76}},
      {.name = "honey", .density = 1420, .viscosity = 7e-3, .colour = Vec3{0.85, 0.5, 0.06}},
      {.name = "mud",
       .density = 1450,
       .viscosity = 1e-2,
       .yield_stress = 50,
       .flow_index = 1.0 / 3,
       .colour = Vec3{0.36, 0.26, 0.17}},
      {.name = "concrete",
       .density = 2300,
       .viscosity = 2e-2,
       .yield_stress = 500,
       .colour = Vec3{0.56, 0.56, 0.54}},
      {.name = "dry sand",
       .density = 1600,
       .viscosity = 0,
       .friction_angle = 32,
       .colour = Vec3{0.83, 0.7, 0.47}},
      {.name = "wet sand",
       .density = 1750,
       .viscosity = 0,
       .friction_angle = 32,
       .cohesion = 500,
       .colour = Vec3{0.56, 0.44, 0.28}},
      {.name = "snow",
       .density = 200,
       .viscosity = 0,
       .friction_angle = 25,
       .cohesion = 500,
       .crush_strength = 2000,
       .hardening = 4,
       .colour = Vec3{0.95, 0.96, 0.99}},
  };
  return all;
}

std::vector<std::string_view> scene::material_names(const Scene& scene) {
  std::vector<std::string_view> names{own_material};
  for (const Material& material : scene.fluid.materials) names.push_back(material.name);
  for (const MaterialValues& preset : presets())
    if (std::ranges::count(names, preset.name) == 0) names.push_back(preset.name);
  return names;
}

std::vector<scene::MaterialUse> scene::material_uses(const Scene& scene) {
  std::vector<MaterialUse> uses;
  const auto add = [&](const char* list, std::size_t index, const std::string& name) {
    uses.push_back({member_key(element_key(list, index), "material"), name});
  };
  for (std::size_t index = 0; index < scene.fluid.volumes.size(); ++index)
    add("fluid.volumes", index, scene.fluid.volumes[index].material);
  for (std::size_t index = 0; index < scene.emitters.size(); ++index)
    if (scene.emitters[index].emits == Emits::fluid) add("emitters", index, scene.emitters[index].material);
  for (std::size_t index = 0; index < scene.inlets.size(); ++index)
    add("inlets", index, scene.inlets[index].material);
  return uses;
}

std::uint32_t scene::material_number(std::span<const MaterialValues> materials, std::string_view name) {
  return std::ranges::find(materials, name.empty() ? own_material : name, &MaterialValues::name) -
         materials.begin();
}

std::vector<std::uint32_t> scene::materials_in_use(const Scene& scene) {
  const std::vector<MaterialValues> materials = materials_of(scene);
  std::set<std::uint32_t> numbers;
  for (const MaterialUse& use : material_uses(scene)) numbers.insert(material_number(materials, use.name));
  return {numbers.begin(), numbers.end()};
}

std::vector<MaterialValues> materials_of(const Scene& scene) {
  const Fluid& fluid = scene.fluid;
  const MaterialValues own{std::string(scene::own_material),
                           fluid.density,
                           fluid.viscosity,
                           fluid.yield_stress,
                           fluid.flow_index,
                           fluid.surface_tension,
                           fluid.contact_angle};
  std::vector all{own};
  for (const Material& material : fluid.materials) all.push_back(filled_in(material, own));
  const std::vector<scene::MaterialUse> uses = scene::material_uses(scene);
  for (const MaterialValues& preset : scene::presets())
    if (scene::material_number(all, preset.name) == all.size() &&
        std::ranges::count(uses, preset.name, &scene::MaterialUse::name) > 0)
      all.push_back(preset);
  return all;
}

}  // namespace myriad
