#include "io/scene/keys.hpp"

#include <algorithm>
#include <format>

#include "io/scene/node.hpp"
#include "io/scene/spelling.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

struct TableKeys {
  std::string_view name;     ///< The last part of the table's key
  std::string_view heading;  ///< As messages show it
  Words keys;
  Words reserved{};  ///< For features that are not built yet
};

const std::vector<TableKeys>& all_tables() {
  static const std::vector<TableKeys> tables{
      {"",
       "the top level",
       {"simulation", "domain", "fluid", "colliders", "probes", "output", "particles", "emitters", "sinks"},
       {"bodies", "cloths", "soft_bodies"}},
      {"simulation",
       "[simulation]",
       {"duration", "fps", "probe_rate", "gravity", "dimensions", "precision", "sleep", "sleep_speed", "seed",
        "particle_step"}},
      {"domain", "[domain]", {"min", "max", "boundary", "periodic", "open", "no_slip"}},
      {"fluid",
       "[fluid]",
       {"spacing", "density", "viscosity", "smoothing", "sound_speed", "artificial_viscosity",
        "density_diffusion", "cfl", "volumes"}},
      {"volumes",
       "[[fluid.volumes]]",
       {"box", "sphere", "velocity"},
       {"mesh", "scale", "rotate", "translate"}},
      {"colliders",
       "[[colliders]]",
       {"name", "box", "sphere"},
       {"mesh", "scale", "rotate", "translate", "motion"}},
      {"particles",
       "[[particles]]",
       with_motion_keys({"count", "box", "sphere", "velocity", "respawn"}),
       {"mesh", "scale", "rotate", "translate"}},
      {"emitters", "[[emitters]]",
       with_motion_keys({"emits", "center", "radius", "velocity", "start", "stop", "rate"})},
      {"sinks", "[[sinks]]", {"box", "sphere"}, {"mesh", "scale", "rotate", "translate"}},
      {"probes", "[[probes]]", {"name", "pressure_at", "velocity_at", "height_at"}},
      {"output", "[output]", {"formats", "ids"}},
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
  std::string homes;
  for (const TableKeys& other : all_tables())
    if (contains(other.keys, name)) homes.append(homes.empty() ? "" : " or ").append(other.heading);
  Words known = table.keys;
  known.insert(known.end(), table.reserved.begin(), table.reserved.end());
  const auto nearest = nearest_word(name, known);
  const std::string guess = nearest ? std::format("did you mean {}?", quote(*nearest)) : "";
  if (!homes.empty()) return std::format("it belongs in {}{}{}", homes, nearest ? ", or " : "", guess);
  return nearest ? guess : "expected " + list_words(table.keys);
}

}  // namespace

Words with_motion_keys(Words keys) {
  keys.insert(keys.end(), {"lifetime", "spread", "drag", "wind", "turbulence", "eddy_size", "restitution",
                           "friction", "force"});
  return keys;
}

void check_key(const std::string& table, std::string_view name) {
  const TableKeys& known = keys_of(table);
  if (contains(known.keys, name)) return;
  if (contains(known.reserved, name)) throw SceneError(member_key(table, name), "is not built yet");
  throw SceneError(member_key(table, name),
                   std::format("unknown key in {}; {}", known.heading, advice(known, name)));
}

}  // namespace myriad::io
