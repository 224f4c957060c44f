#include "io/scene/read_particles.hpp"

#include <fmt/format.h>

#include "io/scene/keys.hpp"
#include "myriad/error.hpp"

namespace myriad::io {
namespace {

Wgsl read_force(const Field& field, const Reading& reading) {
  const std::string name = field.text();
  if (name.empty()) field.fail("must name a file of WGSL, but is empty");
  if (name.find('{') != std::string::npos)
    field.fail("names a file of WGSL, and does not hold the code itself");
  try {
    return load_wgsl(reading.path_in(field));
  } catch (const InputError& error) {
    field.fail(error.what());
  }
}

ParticleMotion read_particle_motion(const Field& table, const Reading& reading) {
  ParticleMotion motion;
  if (const auto field = table.find("lifetime")) motion.lifetime = field->number();
  if (const auto field = table.find("spread")) motion.spread = field->number();
  if (const auto field = table.find("drag")) motion.drag = field->number();
  if (const auto field = table.find("wind")) motion.wind = field->vector();
  if (const auto field = table.find("turbulence")) motion.turbulence = field->number();
  if (const auto field = table.find("eddy_size")) motion.eddy_size = field->number();
  if (const auto field = table.find("restitution")) motion.restitution = field->number();
  if (const auto field = table.find("friction")) motion.friction = field->number();
  if (const auto field = table.find("force")) motion.force = read_force(*field, reading);
  return motion;
}

ParticleVolume read_particle_volume(const Field& table, Reading& reading) {
  ParticleVolume volume{.points = read_points(table, reading)};
  if (const auto field = volume.points ? table.find("count") : table.require("count"))
    volume.count = field->count();
  if (!volume.points) volume.shape = read_shape(table, reading);
  volume.motion = read_particle_motion(table, reading);
  if (const auto field = table.find("velocity")) volume.velocity = field->vector();
  if (const auto field = table.find("respawn")) volume.respawn = field->flag();
  return volume;
}

Emitter read_emitter(const Field& table, const Reading& reading) {
  Emitter emitter{
      .emits = table.require("emits").choice({"fluid", "particles"}) == 0 ? Emits::fluid : Emits::particles,
      .center = table.require("center").vector(),
      .radius = table.require("radius").number(),
      .velocity = table.require("velocity").vector()};
  if (const auto field = table.find("start")) emitter.start = field->number();
  if (const auto field = table.find("stop")) emitter.stop = field->number();
  if (emitter.emits == Emits::particles) {
    emitter.rate = table.require("rate").number();
    emitter.motion = read_particle_motion(table, reading);
    return emitter;
  }
  for (const std::string_view name : with_motion_keys({"rate"}))
    if (const auto field = table.find(name)) field->fail("is only for emits = \"particles\"");
  return emitter;
}

}  // namespace

void read_sources_and_sinks(const Field& top, Reading& reading, Scene& scene) {
  for (const Field& table : top.tables_in("particles"))
    scene.particles.push_back(read_particle_volume(table, reading));
  for (const Field& table : top.tables_in("emitters")) scene.emitters.push_back(read_emitter(table, reading));
  for (const Field& table : top.tables_in("sinks")) scene.sinks.push_back({read_shape(table, reading)});
}

}  // namespace myriad::io
