#include "io/checkpoint/migration.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "io/checkpoint/old_defaults.hpp"
#include "io/checkpoint/version1/meshes.hpp"
#include "scene/key_queries.hpp"

namespace myriad::io {
namespace {

using system::Bytes;
using Receive = system::RecordReceiver;

// Version 1 numbered its records, and each system kept a clock of its own.
enum class Version1 : std::uint8_t {
  scene = 1,
  run = 2,
  world = 3,  ///< Wall seconds and the speed of sound
  fluid = 4,  ///< Time, ticks and steps, and then today's fields
  fluid_block = 5,
  sleep = 6,
  plain = 8,
  plain_block = 9,
  solid_clock = 10,  ///< Time and steps
  solid_rows = 11,
};

void read_version1(RecordReader& file, std::string_view name, const Receive& receive) {
  const auto read = [&](Version1 kind, const Receive& take) {
    file.read(static_cast<std::uint64_t>(kind), take);
  };
  const std::map<std::string_view, Version1> unchanged{{"run", Version1::run},
                                                       {"world", Version1::world},
                                                       {"fluid.block", Version1::fluid_block},
                                                       {"fluid.sleep", Version1::sleep},
                                                       {"plain particles", Version1::plain},
                                                       {"plain particles.block", Version1::plain_block}};
  if (unchanged.contains(name)) {
    read(unchanged.at(name), receive);
    return;
  }

  if (name == "solids.rows") {
    // The springs of the bodies' friction have no successor, so their contacts form anew.
    constexpr std::uint64_t friction_springs = 3;
    read(Version1::solid_rows, [&](Bytes bytes) {
      Bytes rest = bytes;
      std::uint64_t part = 0;
      system::take_fields(rest, part);
      if (part != friction_springs) receive(bytes);
    });
  }
  if (name == "scene") {
    read(Version1::scene, [&](Bytes bytes) {
      SceneValues values = nlohmann::json::from_cbor(system::items_of<char>(bytes));
      add_old_defaults(values, version1_defaults);
      const std::vector<std::uint8_t> record = nlohmann::json::to_cbor(values);
      receive(std::as_bytes(std::span(record)));
    });
  }
  if (name == "fluid.schema") {
    read(Version1::world, [&](Bytes bytes) {
      constexpr std::string_view schema = "velocity:shared_exponent;compression:signed_root;";
      double wall_seconds = 0;
      double sound_speed = 0;
      system::take_fields(bytes, wall_seconds, sound_speed);
      std::vector<std::byte> record = system::fields(sound_speed);
      std::ranges::copy(std::as_bytes(std::span(schema)), std::back_inserter(record));
      receive(record);
    });
  }
  // Of several clocks the last counts: the fluid's, else the solids', else the plain particles'.
  if (name == "clock") {
    read(Version1::plain, receive);
    read(Version1::solid_clock, receive);
  }
  read(Version1::fluid, [&](Bytes bytes) {
    double time = 0;
    std::uint64_t ticks = 0;
    std::uint64_t steps = 0;
    system::take_fields(bytes, time, ticks, steps);
    if (name == "clock") receive(system::fields(time, steps));
    if (name == "clock.ticks") receive(system::fields(ticks));
    if (name == "fluid") receive(bytes);
  });
}

}  // namespace

void restore_meshes(Scene& scene, const SceneValues& saved) {
  scene::for_each_mesh(scene, [&](const std::string& table, Mesh& mesh) {
    const auto is_saved = [&](const std::shared_ptr<const MeshData>& data) {
      return std::ranges::includes(saved, mesh_values(table, *data)) &&
             data->animation.has_value() == saved.contains(table + ".animation");
    };
    if (!mesh.data || mesh.data->file.empty() || is_saved(mesh.data)) return;
    if (auto data = version1::find_reading(mesh.data->file, is_saved)) mesh.data = std::move(data);
  });
}

system::RecordSource migrated_records(RecordReader& file) {
  return {[&file](std::string_view name, const Receive& receive, const system::RecordFilter& wanted) {
    file.version() == 1 ? read_version1(file, name, system::filtered(receive, wanted))
                        : file.read(kind_of(name), receive, wanted);
  }};
}

}  // namespace myriad::io
