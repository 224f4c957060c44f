#include "io/scene/read_particles.hpp"

#include <algorithm>
#include <format>

#include "io/scene/keys.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

Wgsl read_force(const Field& field, const std::filesystem::path& folder) {
  std::string name = field.text();
  if (name.empty()) field.fail("must name a file of WGSL, but is empty");
  if (name.find('{') != std::string::npos)
    field.fail("names a file of WGSL, and does not hold the code itself");
  std::ranges::replace(name, '\\', '/');  // As a scene from Windows has it
  try {
    return load_wgsl(folder / name);
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

ParticleMotion read_motion(const Field& table, const std::filesystem::path& folder) {
  ParticleMotion motion;
  if (const auto field = table.find("lifetime")) motion.lifetime = field->number();
  if (const auto field = table.find("spread")) motion.spread = field->number();
  if (const auto field = table.find("drag")) motion.drag = field->number();
  if (const auto field = table.find("wind")) motion.wind = field->vector();
  if (const auto field = table.find("turbulence")) motion.turbulence = field->number();
  if (const auto field = table.find("eddy_size")) motion.eddy_size = field->number();
  if (const auto field = table.find("restitution")) motion.restitution = field->number();
  if (const auto field = table.find("friction")) motion.friction = field->number();
  if (const auto field = table.find("force")) motion.force = read_force(*field, folder);
  return motion;
}

ParticleVolume read_volume(const Field& table, const std::filesystem::path& folder) {
  const Field count = table.require("count");
  if (count.integer() < 1) count.fail(std::format("must be at least 1, but is {}", count.integer()));
  ParticleVolume volume{.count = static_cast<std::uint64_t>(count.integer()),
                        .shape = read_shape(table),
                        .motion = read_motion(table, folder)};
  if (const auto field = table.find("velocity")) volume.velocity = field->vector();
  if (const auto field = table.find("respawn")) volume.respawn = field->flag();
  return volume;
}

Emitter read_emitter(const Field& table, const std::filesystem::path& folder) {
  Emitter emitter{
      .emits = table.require("emits").choice({"fluid", "particles"}) == 0 ? Emits::fluid : Emits::particles,
      .center = table.require("center").vector(),
      .radius = table.require("radius").number(),
      .velocity = table.require("velocity").vector()};
  if (const auto field = table.find("start")) emitter.start = field->number();
  if (const auto field = table.find("stop")) emitter.stop = field->number();
  if (emitter.emits == Emits::particles) {
    emitter.rate = table.require("rate").number();
    emitter.motion = read_motion(table, folder);
    return emitter;
  }
  for (const std::string_view name : with_motion_keys({"rate"}))
    if (const auto field = table.find(name)) field->fail("is only for emits = \"particles\"");
  return emitter;
}

std::vector<Field> tables_of(const Field& top, std::string_view name) {
  const auto list = top.find(name);
  return list ? list->tables() : std::vector<Field>{};
}

}  // namespace

Shape read_shape(const Field& owner) {
  const std::string_view kind = owner.one_of({"box", "sphere"});
  const Field shape = owner.require(kind);
  if (kind == "box") return Box{shape.require("min").vector(), shape.require("max").vector()};
  return Sphere{shape.require("center").vector(), shape.require("radius").number()};
}

void read_sources_and_sinks(const Field& top, const std::filesystem::path& folder, Scene& scene) {
  for (const Field& table : tables_of(top, "particles"))
    scene.particles.push_back(read_volume(table, folder));
  for (const Field& table : tables_of(top, "emitters")) scene.emitters.push_back(read_emitter(table, folder));
  for (const Field& table : tables_of(top, "sinks")) scene.sinks.push_back({read_shape(table)});
}

}  // namespace myriad::io
