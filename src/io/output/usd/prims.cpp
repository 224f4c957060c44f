#include "io/output/usd/prims.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "geometry/triangles.hpp"
#include "io/output/frame_writer.hpp"
#include "io/output/usd/names.hpp"
#include "scene/materials.hpp"
#include "scene/meshing.hpp"
#include "scene/names.hpp"
#include "solids/rest_shapes.hpp"

namespace myriad::io::usd {
namespace {

using Solids = std::vector<SolidPrim>;

Solids group_of(const auto& list, const std::string& word, const SolidPrim& pattern) {
  std::vector<std::string> labels;
  scene::add_names(labels, list, word);
  Solids group(labels.size(), pattern);
  for (std::size_t index = 0; index < group.size(); ++index) {
    group[index].label = labels[index];
    group[index].number = index;
    group[index].index += index;
  }
  return group;
}

// A world tells the pose only of a collider with a name.
Solids colliders_of(const Scene& scene) {
  Solids group =
      group_of(scene.colliders, "collider", {.group = "Colliders", .source = Source::rigid_surfaces});
  std::size_t next_state = count_bodies(scene);
  for (SolidPrim& prim : group) {
    const Collider& collider = scene.colliders[prim.number];
    const auto* mesh = std::get_if<Mesh>(&collider.shape);
    if (mesh != nullptr && mesh->data->animation) {
      prim.form = Form::deforming_mesh;
    } else if (!collider.motion) {
      prim.source = Source::none;
    } else if (collider.name.empty()) {
      prim.form = Form::moving_mesh;
    } else {
      prim.form = Form::instance;
      prim.source = Source::bodies;
      prim.index = next_state;
    }
    if (!collider.name.empty()) ++next_state;
  }
  return group;
}

Solids bodies_of(const Scene& scene) {
  Solids group = group_of(scene.bodies, "body",
                          {.group = "Bodies", .kind = Sight::Kind::body, .source = Source::bodies});
  std::size_t next_state = 0;
  for (SolidPrim& prim : group) {
    const Body& body = scene.bodies[prim.number];
    const Vec3 count = body.repeat.value_or(Repeat{}).count;
    prim.form = body.repeat ? Form::instancer : Form::instance;
    prim.copies = static_cast<std::size_t>(count[0] * count[1] * count[2]);
    prim.index = std::exchange(next_state, next_state + prim.copies);
  }
  return group;
}

Solids pistons_of(const Scene& scene) {
  Solids group;
  for (std::size_t index = 0; index < scene.waves.size(); ++index)
    group.push_back({.group = "Pistons",
                     .label = scene::piston_name(index),
                     .form = Form::moving_mesh,
                     .source = Source::rigid_surfaces,
                     .index = scene.colliders.size() + index});
  return group;
}

Solids ropes_of(const Scene& scene) {
  Solids group =
      group_of(scene.ropes, "rope",
               {.group = "Ropes", .form = Form::curve, .kind = Sight::Kind::cloth, .source = Source::ropes});
  for (SolidPrim& prim : group) prim.radius = solids::rope_diameter(scene.ropes[prim.number]) / 2;
  return group;
}

SolidPrim deformable(std::string_view group, Sight::Kind kind, std::size_t first) {
  return {.group = group,

          .form = Form::deforming_mesh,
          .kind = kind,
          .source = Source::deformables,
          .index = first};
}

Solids cloths_of(const Scene& scene) {
  Solids group = group_of(scene.cloths, "cloth", deformable("Cloths", Sight::Kind::cloth, 0));
  for (SolidPrim& prim : group) {
    const Cloth& cloth = scene.cloths[prim.number];
    prim.tears = cloth.tear_strain.has_value();
    if (const auto* mesh = std::get_if<Mesh>(std::get_if<Shape>(&cloth.shape)))
      if (const std::optional<FileLayout>& layout = mesh->data->layout)
        prim.has_uvs = prim.tears && !layout->uvs.empty();
  }
  return group;
}

FluidLook fluid_look_of(const Scene& scene, bool has_meshes) {
  constexpr Vec3 water_colour{0.3, 0.55, 0.85};
  const std::vector<MaterialValues> materials = materials_of(scene);
  const auto is_meshed = [&](std::uint32_t number) { return has_meshes && !materials[number].is_granular(); };
  std::vector<std::uint32_t> drawn = scene::materials_in_use(scene);
  const bool hides_some = std::erase_if(drawn, is_meshed) > 0;
  FluidLook look{.is_visible = !drawn.empty()};
  if (drawn.size() == 1) look.colour = materials[drawn.front()].colour;
  for (std::uint32_t number = 0; number < materials.size(); ++number) {
    if (look.is_visible && hides_some)
      look.widths.push_back(is_meshed(number) ? 0 : static_cast<float>(scene.fluid.spacing));
    const glm::vec3 linear = glm::convertSRGBToLinear(
        glm::vec3(geometry::to_glm(materials[number].colour.value_or(water_colour))));
    if (drawn.size() > 1) look.colours.push_back({linear.x, linear.y, linear.z});
  }
  return look;
}

}  // namespace

std::string LiquidPrim::path() const {
  return group.empty() ? "/World/" + name : fmt::format("/World/{}/{}", group, name);
}

std::vector<LiquidPrim> liquid_prims(const Scene& scene) {
  if (!scene::has_surface_frames(scene)) return {};
  const std::vector<scene::MeshedLiquid> liquids = scene::meshed_liquids(scene);
  if (liquids.size() == 1) return {{{}, "Liquid", "Liquid", liquids.front().material.colour}};
  std::vector<std::string> labels(liquids.size());
  std::ranges::transform(liquids, labels.begin(), [](const auto& liquid) { return liquid.material.name; });
  const std::vector<std::string> names = identifiers_for(labels);
  std::vector<LiquidPrim> prims;
  prims.reserve(liquids.size());
  for (std::size_t index = 0; index < liquids.size(); ++index)
    prims.push_back({"Liquids", labels[index], names[index], liquids[index].material.colour});
  return prims;
}

std::string SolidPrim::path() const {
  return fmt::format("/World/{}/{}", group, name);
}

Prims::Prims(const Scene& scene)
    : origin(origin_of(scene)),
      liquids(liquid_prims(scene)),
      has_material_field(io::has_material_field(scene)),
      fluid_look(fluid_look_of(scene, !liquids.empty())) {
  if (has_fluid(scene) && scene.output.fluid) fluid_width = scene.fluid.spacing;
  if (has_fluid(scene) && scene.whitewater) whitewater_width = scene.fluid.spacing / 5;
  const auto add = [&](Solids group) {
    std::vector<std::string> labels;
    for (const SolidPrim& prim : group) labels.push_back(prim.label);
    const std::vector<std::string> names = identifiers_for(labels);
    for (std::size_t index = 0; index < group.size(); ++index) group[index].name = names[index];
    std::ranges::move(group, std::back_inserter(solids));
  };
  add(colliders_of(scene));
  add(bodies_of(scene));
  add(pistons_of(scene));
  add(cloths_of(scene));
  add(group_of(scene.soft_bodies, "soft_body",
               deformable("SoftBodies", Sight::Kind::soft_body, scene.cloths.size())));
  add(ropes_of(scene));
}

std::string Prims::shape_name(std::size_t index) const {
  const SolidPrim& first = solids[solids[index].shape];
  return fmt::format("{}_{}", first.group, first.name);
}

Vec3 origin_of(const Scene& scene) {
  if (!needs_double_positions(scene)) return {};
  Vec3 origin = scene.domain.min;
  if (scene.simulation.dimensions == 2) origin[1] = 0;
  return origin;
}

}  // namespace myriad::io::usd
