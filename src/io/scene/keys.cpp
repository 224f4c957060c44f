#include "io/scene/keys.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "io/scene/node.hpp"
#include "io/scene/spelling.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

struct TableKeys {
  std::string_view name;     ///< The last part of the table's key
  std::string_view heading;  ///< As messages show it
  Words keys;
};

Words with_shape_keys(Words keys) {
  keys.insert(keys.begin(), {"box", "sphere", "mesh", "scale", "rotate", "translate"});
  return keys;
}

const std::vector<TableKeys>& all_tables() {
  static const std::vector<TableKeys> tables{
      {"",
       "the top level",
       {"simulation", "domain", "fluid", "colliders", "probes", "output", "particles", "emitters", "sinks",
        "bodies", "cloths", "soft_bodies", "view"}},
      {"simulation",
       "[simulation]",
       {"duration", "fps", "probe_rate", "gravity", "dimensions", "precision", "sleep", "sleep_speed", "seed",
        "particle_step", "solid_step"}},
      {"domain", "[domain]", {"min", "max", "boundary", "periodic", "open", "no_slip", "slide", "friction"}},
      {"slide", "slide = { ... }", side_names()},
      {"fluid",
       "[fluid]",
       {"spacing", "density", "viscosity", "smoothing", "sound_speed", "artificial_viscosity",
        "density_diffusion", "cfl", "volumes"}},
      {"volumes", "[[fluid.volumes]]", with_shape_keys({"points", "velocity"})},
      {"colliders", "[[colliders]]",
       with_shape_keys({"name", "motion", "surface_velocity", "friction", "hollow", "animation", "loop"})},
      {"motion",
       "motion = { ... }",
       {"velocity", "spin", "amplitude", "swing", "frequency", "phase", "start", "stop", "pivot", "table"}},
      {"bodies", "[[bodies]]", with_shape_keys({"name", "density", "velocity", "spin", "friction"})},
      {"cloths", "[[cloths]]",
       with_shape_keys({"name", "sheet", "spacing", "areal_density", "stretch_stiffness", "shear_stiffness",
                        "bend_stiffness", "pin", "velocity", "wind", "air_density", "damping", "friction",
                        "thickness", "self_collision"})},
      {"soft_bodies", "[[soft_bodies]]",
       with_shape_keys({"name", "spacing", "density", "youngs_modulus", "poisson_ratio", "pin", "velocity",
                        "damping", "friction"})},
      {"sheet", "sheet = { ... }", {"corner", "u", "v", "spacing"}},
      {"pin", "pin = [{ ... }]", {"min", "max", "to"}},
      {"particles", "[[particles]]",
       with_motion_keys(with_shape_keys({"points", "count", "velocity", "respawn"}))},
      {"emitters", "[[emitters]]",
       with_motion_keys({"emits", "center", "radius", "velocity", "start", "stop", "rate"})},
      {"sinks", "[[sinks]]", with_shape_keys({})},
      {"probes", "[[probes]]", {"name", "pressure_at", "velocity_at", "height_at", "on"}},
      {"output", "[output]", {"formats", "ids", "solids", "fields", "region", "every"}},
      {"region", "region = { ... }", {"min", "max"}},
      {"view",
       "[view]",
       {"eye", "target", "field_of_view", "size", "supersampling", "surface", "colour", "range", "legend",
        "shadows", "outline", "chunks", "culling"}},
      {"box", "box = { ... }", {"min", "max"}},
      {"sphere", "sphere = { ... }", {"center", "radius"}},
  };
  return tables;
}

bool contains(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

const TableKeys& keys_of(std::string_view table) {
  const std::string_view last = table.substr(table.rfind('.') + 1);
  return *std::ranges::find(all_tables(), last.substr(0, last.find('[')), &TableKeys::name);
}

std::string advice(const TableKeys& table, std::string_view name) {
  std::string residencies;
  for (const TableKeys& other : all_tables())
    if (contains(other.keys, name))
      residencies.append(residencies.empty() ? "" : " or ").append(other.heading);
  const auto nearest = nearest_word(name, table.keys);
  const std::string guess = nearest ? fmt::format("did you mean {}?", quote(*nearest)) : "";
  if (!residencies.empty())
    return fmt::format("it belongs in {}{}{}", residencies, nearest ? ", or " : "", guess);
  return nearest ? guess : "expected " + list_words(table.keys);
}

}  // namespace

Words side_names() {
  return {"x_min", "x_max", "y_min", "y_max", "z_min", "z_max"};
}

Words with_motion_keys(Words keys) {
  keys.insert(keys.end(), {"lifetime", "spread", "drag", "wind", "turbulence", "eddy_size", "restitution",
                           "friction", "force"});
  return keys;
}

void check_key(const std::string& table, std::string_view name) {
  const TableKeys& known = keys_of(table);
  if (contains(known.keys, name)) return;
  throw SceneError(member_key(table, name),
                   fmt::format("unknown key in {}; {}", known.heading, advice(known, name)));
}

}  // namespace myriad::io
