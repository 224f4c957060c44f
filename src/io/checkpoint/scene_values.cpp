#include "io/checkpoint/scene_values.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "io/checkpoint/listing.hpp"

namespace myriad::io {
namespace {

using io::list;

void list(Values& values, const std::string& key, const ParticleMotion& motion) {
  using M = ParticleMotion;
  const Listing add(values, key, motion);
  add("lifetime", &M::lifetime)("spread", &M::spread)("drag", &M::drag)("wind", &M::wind)("force", &M::force);
  add("turbulence", &M::turbulence)("eddy_size", &M::eddy_size)("restitution", &M::restitution)("friction",
                                                                                                &M::friction);
}

void list_place(Values& values, const std::string& key, const auto& volume) {
  if (const auto& points = volume.points) {
    values[key + ".points"] = fmt::format("{} points with the hash {}", points->positions.size(),
                                          digest(points->positions, points->velocities, points->pressures));
  } else {
    list(values, key, volume.shape);
  }
}

void list(Values& values, const std::string& key, const FluidVolume& volume) {
  list_place(values, key, volume);
  Listing(values, key, volume)("velocity", &FluidVolume::velocity);
}

void list(Values& values, const std::string& key, const Sink& sink) {
  list(values, key, sink.shape);
}

void list(Values& values, const std::string& key, const ParticleVolume& volume) {
  using V = ParticleVolume;
  list_place(values, key, volume);
  list(values, key, volume.motion);
  Listing(values, key, volume)("count", &V::count)("velocity", &V::velocity)("respawn", &V::respawn);
}

void list(Values& values, const std::string& key, const Emitter& emitter) {
  list(values, key, emitter.motion);
  const Listing add(values, key, emitter);
  add("emits", &Emitter::emits)("center", &Emitter::center)("radius", &Emitter::radius)("velocity",
                                                                                        &Emitter::velocity);
  add("start", &Emitter::start)("stop", &Emitter::stop)("rate", &Emitter::rate);
}

void list(Values& values, const std::string& key, const Probe& probe) {
  values[key + ".name"] = probe.name;
  Listing(values, key, probe)("on", &Probe::on);
  if (const auto* at = std::get_if<PressureAt>(&probe.measures))
    values[key + ".pressure_at"] = spelt(at->point);
  if (const auto* at = std::get_if<VelocityAt>(&probe.measures))
    values[key + ".velocity_at"] = spelt(at->point);
  if (const auto* at = std::get_if<HeightAt>(&probe.measures))
    values[key + ".height_at"] = fmt::format("[{}, {}]", spelt(at->x), spelt(at->y));
}

template <class Object>
void list(Values& values, const std::string& key, const std::vector<Object>& objects) {
  for (std::size_t index = 0; index < objects.size(); ++index)
    list(values, fmt::format("{}[{}]", key, index), objects[index]);
}

}  // namespace

Values scene_values(const Scene& scene) {
  Values values;
  using S = Simulation;
  const Listing simulation(values, "simulation", scene.simulation);
  simulation("fps", &S::fps)("probe_rate", &S::probe_rate)("gravity", &S::gravity)("dimensions",
                                                                                   &S::dimensions);
  simulation("seed", &S::seed)("precision", &S::precision)("particle_step", &S::particle_step);
  simulation("sleep", &S::sleep)("sleep_speed", &S::sleep_speed)("solid_step", &S::solid_step);
  const Listing domain(values, "domain", scene.domain);
  domain("min", &Domain::min)("max", &Domain::max)("boundary", &Domain::boundary)("periodic",
                                                                                  &Domain::periodic);
  domain("no_slip", &Domain::no_slip)("open (least sides)", &Domain::open_min)("open (greatest sides)",
                                                                               &Domain::open_max);
  domain("slide (least sides)", &Domain::slide_min)("slide (greatest sides)", &Domain::slide_max);
  domain("friction", &Domain::friction);
  const Listing fluid(values, "fluid", scene.fluid);
  fluid("spacing", &Fluid::spacing)("density", &Fluid::density)("viscosity", &Fluid::viscosity);
  fluid("smoothing", &Fluid::smoothing)("sound_speed", &Fluid::sound_speed)("cfl", &Fluid::cfl);
  fluid("artificial_viscosity", &Fluid::artificial_viscosity)("density_diffusion", &Fluid::density_diffusion);
  list(values, "fluid.volumes", scene.fluid.volumes);
  list_solids(values, scene);
  list(values, "probes", scene.probes);
  list(values, "particles", scene.particles);
  list(values, "emitters", scene.emitters);
  list(values, "sinks", scene.sinks);
  Listing(values, "output", scene.output)("ids", &Output::ids)("solids", &Output::solids)("every",
                                                                                          &Output::every);
  const Listing fields(values, "output.fields", scene.output.fields);
  fields("velocity", &FrameFields::velocity)("density", &FrameFields::density)("pressure",
                                                                               &FrameFields::pressure);
  if (const auto& region = scene.output.region)
    values["output.region"] = spelt(region->min) + " to " + spelt(region->max);
  std::string& formats = values["output.formats"];
  for (const auto& [format, name] : {std::pair{FrameFormat::ply, "ply"},
                                     {FrameFormat::vtk, "vtk"},
                                     {FrameFormat::png, "png"},
                                     {FrameFormat::mp4, "mp4"}})
    if (std::ranges::count(scene.output.formats, format) > 0)
      formats.append(formats.empty() ? "" : ", ").append(name);
  formats = '[' + formats + ']';
  if (std::ranges::count(scene.output.formats, FrameFormat::mp4) > 0) {  // A video has one size throughout.
    const auto& size = scene.view.size;
    values["view.size"] = size ? fmt::format("[{}, {}]", (*size)[0], (*size)[1]) : "the default";
  }
  return values;
}

}  // namespace myriad::io
