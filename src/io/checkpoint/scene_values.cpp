#include "io/checkpoint/scene_values.hpp"

#include <algorithm>
#include <format>
#include <sstream>

namespace myriad::io {
namespace {

template <class Number>
  requires std::is_arithmetic_v<Number>
std::string spelt(Number number) {
  return std::format("{}", number == 0 ? Number{} : number);  // Not -0
}

std::string spelt(Precision precision) {
  return precision == Precision::f32 ? "f32" : "compact";
}

std::string spelt(Boundary boundary) {
  return boundary == Boundary::wall ? "wall" : "open";
}

std::string spelt(Emits emits) {
  return emits == Emits::fluid ? "fluid" : "particles";
}

// However it is laid out, and whichever line ends it was saved with.
std::string spelt(const Wgsl& source) {
  std::istringstream words(source.text.substr(source.text.starts_with("\xEF\xBB\xBF") ? 3 : 0));
  std::string text;
  for (std::string word; words >> word;) text += word + ' ';
  return text;
}

template <class Item>
std::string spelt(const std::array<Item, 3>& items) {
  return std::format("[{}, {}, {}]", spelt(items[0]), spelt(items[1]), spelt(items[2]));
}

template <class Item>
std::string spelt(const std::optional<Item>& item) {
  return item ? spelt(*item) : "";
}

using Values = std::map<std::string, std::string>;

template <class Table>
class Listing {
 public:
  Listing(Values& values, std::string key, const Table& table)
      : values_(&values), key_(std::move(key)), table_(&table) {}

  template <class Member>
  const Listing& operator()(const char* name, Member Table::* member) const {
    static const Table usual{};
    if (table_->*member != usual.*member) (*values_)[key_ + '.' + name] = spelt(table_->*member);
    return *this;
  }

 private:
  Values* values_;
  std::string key_;
  const Table* table_;
};

void list(Values& values, const std::string& key, const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) {
    Listing(values, key + ".box", *box)("min", &Box::min)("max", &Box::max);
  } else {
    Listing(values, key + ".sphere", std::get<Sphere>(shape))("center", &Sphere::center)("radius",
                                                                                         &Sphere::radius);
  }
}

void list(Values& values, const std::string& key, const ParticleMotion& motion) {
  using M = ParticleMotion;
  const Listing add(values, key, motion);
  add("lifetime", &M::lifetime)("spread", &M::spread)("drag", &M::drag)("wind", &M::wind)("force", &M::force);
  add("turbulence", &M::turbulence)("eddy_size", &M::eddy_size)("restitution", &M::restitution)("friction",
                                                                                                &M::friction);
}

void list(Values& values, const std::string& key, const FluidVolume& volume) {
  list(values, key, volume.shape);
  Listing(values, key, volume)("velocity", &FluidVolume::velocity);
}

void list(Values& values, const std::string& key, const Collider& collider) {
  list(values, key, collider.shape);
}

void list(Values& values, const std::string& key, const Sink& sink) {
  list(values, key, sink.shape);
}

void list(Values& values, const std::string& key, const ParticleVolume& volume) {
  using V = ParticleVolume;
  list(values, key, volume.shape);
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
  if (const auto* at = std::get_if<PressureAt>(&probe.measures))
    values[key + ".pressure_at"] = spelt(at->point);
  if (const auto* at = std::get_if<VelocityAt>(&probe.measures))
    values[key + ".velocity_at"] = spelt(at->point);
  if (const auto* at = std::get_if<HeightAt>(&probe.measures))
    values[key + ".height_at"] = std::format("[{}, {}]", spelt(at->x), spelt(at->y));
}

template <class Object>
void list(Values& values, const std::string& key, const std::vector<Object>& objects) {
  for (std::size_t index = 0; index < objects.size(); ++index)
    list(values, std::format("{}[{}]", key, index), objects[index]);
}

}  // namespace

Values scene_values(const Scene& scene) {
  Values values;
  using S = Simulation;
  const Listing simulation(values, "simulation", scene.simulation);
  simulation("fps", &S::fps)("probe_rate", &S::probe_rate)("gravity", &S::gravity)("dimensions",
                                                                                   &S::dimensions);
  simulation("seed", &S::seed)("precision", &S::precision)("particle_step", &S::particle_step);
  simulation("sleep", &S::sleep)("sleep_speed", &S::sleep_speed);
  const Listing domain(values, "domain", scene.domain);
  domain("min", &Domain::min)("max", &Domain::max)("boundary", &Domain::boundary)("periodic",
                                                                                  &Domain::periodic);
  domain("no_slip", &Domain::no_slip)("open (least sides)", &Domain::open_min)("open (greatest sides)",
                                                                               &Domain::open_max);
  const Listing fluid(values, "fluid", scene.fluid);
  fluid("spacing", &Fluid::spacing)("density", &Fluid::density)("viscosity", &Fluid::viscosity);
  fluid("smoothing", &Fluid::smoothing)("sound_speed", &Fluid::sound_speed)("cfl", &Fluid::cfl);
  fluid("artificial_viscosity", &Fluid::artificial_viscosity)("density_diffusion", &Fluid::density_diffusion);
  list(values, "fluid.volumes", scene.fluid.volumes);
  list(values, "colliders", scene.colliders);
  list(values, "probes", scene.probes);
  list(values, "particles", scene.particles);
  list(values, "emitters", scene.emitters);
  list(values, "sinks", scene.sinks);
  Listing(values, "output", scene.output)("ids", &Output::ids);
  std::string& formats = values["output.formats"];
  for (const auto& [format, name] :
       {std::pair{FrameFormat::ply, "ply"}, {FrameFormat::vtk, "vtk"}, {FrameFormat::png, "png"}})
    if (std::ranges::count(scene.output.formats, format) > 0)
      formats.append(formats.empty() ? "" : ", ").append(name);
  formats = '[' + formats + ']';
  return values;
}

}  // namespace myriad::io
