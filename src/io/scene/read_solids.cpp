#include "io/scene/read_solids.hpp"

#include <fmt/format.h>

#include "io/scene/motion_table.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

std::vector<Keyframe> read_table(const Field& field, const Reading& reading) {
  const std::filesystem::path path = reading.path_in(field);
  try {
    return load_motion_table(path);
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

Motion read_motion(const Field& table, const Reading& reading) {
  if (table.holds<std::string>()) return {.table = read_table(table, reading)};
  Motion motion;
  if (const auto field = table.find("velocity")) motion.velocity = field->vector();
  if (const auto field = table.find("spin")) motion.spin = field->vector();
  if (const auto field = table.find("amplitude")) motion.amplitude = field->vector();
  if (const auto field = table.find("swing")) motion.swing = field->vector();
  if (const auto field = table.find("frequency")) motion.frequency = field->number();
  if (const auto field = table.find("phase")) motion.phase = field->number();
  if (const auto field = table.find("start")) motion.start = field->number();
  if (const auto field = table.find("stop")) motion.stop = field->number();
  if (const auto field = table.find("pivot")) motion.pivot = field->vector();
  if (const auto field = table.find("table")) motion.table = read_table(*field, reading);
  return motion;
}

AnimationChoice read_animation(const Field& table) {
  const auto field = table.find("animation");
  if (!field) return true;
  if (!table.find("mesh")) field->fail("is only for a mesh");
  if (field->holds<bool>()) return field->flag() ? AnimationChoice(std::size_t{0}) : false;
  if (field->holds<std::string>()) return field->text();
  if (field->integer() < 0) field->fail("must not be negative");
  return static_cast<std::size_t>(field->integer());
}

Collider read_collider(const Field& table, Reading& reading) {
  Collider collider{.shape = read_shape(table, reading, read_animation(table))};
  if (const auto field = table.find("motion")) collider.motion = read_motion(*field, reading);
  if (const auto field = table.find("name")) collider.name = field->text();
  if (const auto field = table.find("surface_velocity")) collider.surface_velocity = field->vector();
  if (const auto field = table.find("friction")) collider.friction = field->number();
  if (const auto field = table.find("hollow")) collider.hollow = field->flag();
  if (const auto field = table.find("loop")) collider.loop = field->flag();
  return collider;
}

std::string read_name(const Field& table, std::string_view kind, std::size_t index) {
  const auto field = table.find("name");
  return field ? field->text() : fmt::format("{}{}", kind, index);
}

std::vector<Pin> read_pins(const Field& table) {
  std::vector<Pin> pins;
  for (const Field& box : table.tables_in("pin")) {
    Pin& pin = pins.emplace_back(Pin{box.require("min").vector(), box.require("max").vector()});
    if (const auto field = box.find("to")) pin.to = field->text();
  }
  return pins;
}

Body read_body(const Field& table, Reading& reading, std::size_t index) {
  Body body{.name = read_name(table, "body", index),
            .shape = read_shape(table, reading),
            .density = table.require("density").number()};
  if (const auto field = table.find("velocity")) body.velocity = field->vector();
  if (const auto field = table.find("spin")) body.spin = field->vector();
  if (const auto field = table.find("friction")) body.friction = field->number();
  return body;
}

Cloth read_cloth(const Field& table, Reading& reading, std::size_t index) {
  Cloth cloth{.name = read_name(table, "cloth", index), .pin = read_pins(table)};
  if (table.one_of({"sheet", "box", "sphere", "mesh"}) == "sheet") {
    cloth.shape = read_sheet(table);
  } else {
    cloth.shape = read_shape(table, reading);
  }
  if (const auto field = table.find("areal_density")) cloth.areal_density = field->number();
  if (const auto field = table.find("stretch_stiffness")) cloth.stretch_stiffness = field->number();
  if (const auto field = table.find("shear_stiffness")) cloth.shear_stiffness = field->number();
  if (const auto field = table.find("bend_stiffness")) cloth.bend_stiffness = field->number();
  if (const auto field = table.find("velocity")) cloth.velocity = field->vector();
  if (const auto field = table.find("wind")) cloth.wind = field->vector();
  if (const auto field = table.find("air_density")) cloth.air_density = field->number();
  if (const auto field = table.find("damping")) cloth.damping = field->number();
  if (const auto field = table.find("friction")) cloth.friction = field->number();
  if (const auto field = table.find("thickness")) cloth.thickness = field->number();
  if (const auto field = table.find("self_collision")) cloth.self_collision = field->flag();
  if (const auto field = table.find("spacing")) cloth.spacing = field->number();
  return cloth;
}

SoftBody read_soft_body(const Field& table, Reading& reading, std::size_t index) {
  SoftBody body{.name = read_name(table, "soft_body", index),
                .shape = read_shape(table, reading),
                .pin = read_pins(table)};
  if (const auto field = table.find("spacing")) body.spacing = field->number();
  if (const auto field = table.find("density")) body.density = field->number();
  if (const auto field = table.find("youngs_modulus")) body.youngs_modulus = field->number();
  if (const auto field = table.find("poisson_ratio")) body.poisson_ratio = field->number();
  if (const auto field = table.find("velocity")) body.velocity = field->vector();
  if (const auto field = table.find("damping")) body.damping = field->number();
  if (const auto field = table.find("friction")) body.friction = field->number();
  return body;
}

}  // namespace

void read_solids(const Field& top, Reading& reading, Scene& scene) {
  for (const Field& table : top.tables_in("colliders"))
    scene.colliders.push_back(read_collider(table, reading));
  for (const Field& table : top.tables_in("bodies"))
    scene.bodies.push_back(read_body(table, reading, scene.bodies.size()));
  for (const Field& table : top.tables_in("cloths"))
    scene.cloths.push_back(read_cloth(table, reading, scene.cloths.size()));
  for (const Field& table : top.tables_in("soft_bodies"))
    scene.soft_bodies.push_back(read_soft_body(table, reading, scene.soft_bodies.size()));
}

}  // namespace myriad::io
